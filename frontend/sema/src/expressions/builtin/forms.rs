//! The built-ins that are no functions: they take types, leave an argument unevaluated, or stand for another expression.

use builtins::Form;

use super::BuiltinCall;
use crate::expressions::Overloads;
use crate::names::{EVERYWHERE, LookupKind};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn builtin_form(
        &mut self,
        form: Form,
        site: BuiltinCall,
        arguments: ast::Arguments<'a>,
    ) -> Result<Operand<'a>> {
        let at = site.at;
        match form {
            Form::Keyword => unreachable!("a keyword is no name"),
            Form::VaStart => {
                let [list] = self.exact_arguments(site, &arguments[..arguments.len().min(1)])?;
                let function = self.context.function;
                if function.is_none_or(|function| self.program.signature(function).arity != Arity::Variadic) {
                    bail!(self, at, diag::VaStartInFixedFunction);
                }
                let list = self.va_list_pointer(list)?;
                Ok(self.prvalue(ExpressionKind::VaStart(list), Type::VOID, at))
            }
            Form::VaEnd => {
                let [list] = self.exact_arguments(site, arguments)?;
                let list = self.va_list_pointer(list)?;
                Ok(self.prvalue(ExpressionKind::VaEnd(list), Type::VOID, at))
            }
            Form::VaCopy => {
                let [to, from] = self.exact_arguments(site, arguments)?;
                let (to, from) = (self.va_list_pointer(to)?, self.va_list_pointer(from)?);
                Ok(self.prvalue(ExpressionKind::VaCopy { to, from }, Type::VOID, at))
            }
            Form::IsConstant => {
                let [operand] = self.exact_arguments(site, arguments)?;
                let is_constant = self.is_known_constant(operand)?;
                Ok(self.integer(Type::INT, is_constant.into(), at))
            }
            Form::Choose => {
                let [condition, then, otherwise] = self.exact_arguments(site, arguments)?;
                let holds = self.integer_constant(condition, diag::ConstantRole::ChooseCondition)? != 0;
                self.expression(if holds { then } else { otherwise })
            }
            Form::AddressOf => {
                let [operand] = self.exact_arguments(site, arguments)?;
                let operand = self.expression(operand)?;
                if self.is_bit_field(operand) {
                    bail!(self, at, diag::AddressOfBitField);
                }
                Ok(self.address_of(self.materialized(operand), at))
            }
            Form::ClassifyType => {
                let [operand] = self.exact_arguments(site, arguments)?;
                let ty = self.operand_type(ast::Operand::Value(operand))?;
                Ok(self.integer(Type::INT, self.type_class(ty), at))
            }
            Form::ObjectSize => {
                let [pointer, mode] = self.exact_arguments(site, arguments)?;
                self.object_size(pointer, mode, at)
            }
            Form::OperatorNew => self.global_operator_call(Operator::New, arguments, at),
            Form::OperatorDelete => self.global_operator_call(Operator::Delete, arguments, at),
            Form::Complex => self.clauses(arguments).and_then(|parts| self.complex_from_parts(site, parts)),
            Form::ShuffleVector => self.clauses(arguments).and_then(|all| self.constant_shuffle(site, all)),
            Form::Shuffle => self.clauses(arguments).and_then(|all| self.dynamic_shuffle(site, all)),
            Form::SquareRoots => self.clauses(arguments).and_then(|all| self.square_roots(site, all)),
            Form::Source(fact) => {
                let [] = self.exact_arguments(site, arguments)?;
                self.source_fact(fact, at)
            }
        }
    }

    /// An object's address is left to the linker, so it does not count.
    fn is_known_constant(&mut self, operand: &'a ast::Expression<'a>) -> Result<bool> {
        let operand = self.unevaluated(|sema| sema.expression(operand))?;
        Ok(match self.rvalue(operand).ok().and_then(|value| self.fold(value)) {
            Some(Constant::Address(address)) => {
                matches!(address.base, AddressBase::Null | AddressBase::String(..))
            }
            constant => constant.is_some(),
        })
    }

    /// GCC's number for the kind of an argument of type `ty`.
    fn type_class(&self, ty: Type) -> i128 {
        match self.kind(ty) {
            TypeKind::Void => 0,
            TypeKind::Enum(_) if !self.is_c() => 3,
            TypeKind::Bool => 4,
            TypeKind::Integer(_) | TypeKind::Enum(_) => 1,
            TypeKind::Pointer(_) | TypeKind::Array(..) | TypeKind::Function(_) => 5,
            TypeKind::MemberPointer { member, .. } if !self.is_function(member) => 7,
            TypeKind::Float(_) => 8,
            TypeKind::Complex(_) => 9,
            TypeKind::Record(record) if self.program[record].key == RecordKey::Union => 13,
            TypeKind::Record(_) | TypeKind::MemberPointer { .. } => 12,
            TypeKind::BitInt(_) => 18,
            _ => -1,
        }
    }

    /// The bytes from `pointer` to the end of its object. Bit 0 of the mode means the nearest member, and bit 1 asks
    /// for a lower bound. Only an address that is taken on the spot has a known object.
    fn object_size(
        &mut self,
        pointer: &'a ast::Expression<'a>,
        mode: &'a ast::Expression<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let pointer =
            self.unevaluated(|sema| sema.expression(pointer).and_then(|value| sema.rvalue(value)))?;
        let mode = self.integer_constant(mode, diag::ConstantRole::ObjectSizeMode)?;
        if !(0..=3).contains(&mode) {
            bail!(self, at, diag::ObjectSizeMode);
        }
        let unknown = if mode & 2 == 0 { u64::MAX } else { 0 };
        let size = self.room_at(pointer, mode & 1 != 0).map_or(unknown, |room| room.max(0) as u64);
        Ok(self.integer(Type::SIZE, size.into(), at))
    }

    fn room_at(&mut self, pointer: Operand<'a>, stops_at_member: bool) -> Option<i128> {
        match pointer.kind {
            ExpressionKind::AddressOf(object) | ExpressionKind::Convert(Conversion::Decay, object) => {
                self.room_in(object, stops_at_member)
            }
            ExpressionKind::Convert(Conversion::Pointer | Conversion::Identity, inner) => {
                self.room_at(inner, stops_at_member)
            }
            ExpressionKind::Offset(Step::Increment, base, count) => {
                self.room_after(base, count, stops_at_member)
            }
            _ => None,
        }
    }

    fn room_in(&mut self, object: Operand<'a>, stops_at_member: bool) -> Option<i128> {
        let size = self.program.layout_of(object.ty).map(|layout| i128::from(layout.size));
        match object.kind {
            _ if self.program.types.is_variable_length(object.ty) => None,
            ExpressionKind::Variable(id) if !self.is_reference(self.program[id].ty) => size,
            ExpressionKind::String(_) => size,
            ExpressionKind::Field(whole, field) if !self.is_reference(self.program[field].ty) => {
                let rest =
                    self.room_in(whole, stops_at_member)? - i128::from(self.program[field].bit_offset / 8);
                if stops_at_member { size } else { Some(rest) }
            }
            ExpressionKind::Index(base, index) => self.room_after(base, index, stops_at_member),
            _ => None,
        }
    }

    fn room_after(&mut self, base: Operand<'a>, count: Operand<'a>, stops_at_member: bool) -> Option<i128> {
        let Constant::Integer(count @ 0..) = self.fold(count)? else { return None };
        let stride = self.program.layout_of(self.program.types.pointee(base.ty)?)?.size;
        self.room_at(base, stops_at_member)?.checked_sub(count.checked_mul(stride.into())?)
    }

    fn global_operator_call(
        &mut self,
        operator: Operator,
        arguments: ast::Arguments<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (key, arguments) = (Key::Operator(operator), self.clauses(arguments)?);
        let found = self.lookup_in(ScopeId::GLOBAL, key, EVERYWHERE, LookupKind::Anything)?;
        if found.is_empty() {
            return Err(self.undeclared(None, key, at));
        }
        self.call_overloads(&Overloads::new(key, self.alloc_slice(&found), None, at), arguments, at)
    }

    pub(in crate::expressions) fn va_arg(
        &mut self,
        list: &'a ast::Expression<'a>,
        ty: &'a ast::TypeId<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (list, ty) = (self.va_list_pointer(list)?, self.known_type(ty)?);
        self.require_complete(ty, at, diag::TypeUse::VaArg)?;
        if self.is_arithmetic(ty) && !self.is_enum(ty) && self.variadic_promotion(ty) != ty.unqualified() {
            bail!(self, at, diag::PromotedVaArg(ty, self.variadic_promotion(ty)));
        }
        let is_in_kernel = self.options.side == Side::Device && self.context.space == ExecutionSpace::Kernel;
        if is_in_kernel && self.follows_clang() {
            bail!(self, at, diag::VaArgInKernel);
        }
        Ok(self.prvalue(ExpressionKind::VaArg(list), ty, at))
    }

    fn va_list_pointer(&mut self, list: &'a ast::Expression<'a>) -> Result<Operand<'a>> {
        let (ty, list) = (self.decayed(self.va_list), self.clause(list)?);
        self.copy_initialize(ty, list)
    }

    pub(in crate::expressions) fn types_compatible(
        &mut self,
        left: &'a ast::TypeId<'a>,
        right: &'a ast::TypeId<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (left, right) = (self.known_type(left)?, self.known_type(right)?);
        Ok(self.integer(Type::INT, self.are_compatible(left.unqualified(), right.unqualified()).into(), at))
    }

    pub(in crate::expressions) fn generic_selection(
        &mut self,
        control: &'a ast::Expression<'a>,
        associations: &'a [ast::Association<'a>],
        at: TokenId,
    ) -> Result<Clause<'a>> {
        let control = self.operand_type(ast::Operand::Value(control))?;
        let control = self.decayed(control).unqualified();
        for association in associations {
            if let Some(ty) = association.ty.map(|ty| self.known_type(ty)).transpose()?
                && self.are_compatible(ty, control)
            {
                return self.clause(association.value);
            }
        }
        match associations.iter().find(|association| association.ty.is_none()) {
            Some(default) => self.clause(default.value),
            None => bail!(self, at, diag::NoGenericAssociation(control)),
        }
    }
}
