//! Initialisation, as [dcl.init] describes it. Each form gives the expression that initialises the object:
//! a prvalue of its type, or the glvalue that a reference is bound to.

mod aggregate;
mod class;
mod flexible;
mod initializer_list;
mod list;
mod reference;

use crate::expressions::List;
use crate::prelude::*;

/// An initialiser whose expressions have been analysed.
#[derive(Clone, Copy)]
pub(crate) enum Initializer<'a> {
    Copy(Clause<'a>),
    Direct(&'a [Clause<'a>]),
    DirectList(&'a List<'a>),
}

/// What an initialisation does about `explicit` functions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InitializationStyle {
    /// Direct-initialisation, which may call them.
    Direct,
    /// Copy-initialisation, for which they are no candidates.
    Copy,
    /// Copy-list-initialisation: they are candidates, but choosing one is an error.
    CopyList,
}

impl<'a> Sema<'a> {
    pub fn analyze_initializer(&mut self, syntax: ast::Initializer<'a>) -> Result<Initializer<'a>> {
        Ok(match syntax {
            ast::Initializer::Copy(value) => Initializer::Copy(self.clause(value)?),
            ast::Initializer::Parenthesized(arguments) => Initializer::Direct(self.clauses(arguments)?),
            ast::Initializer::Braced(list) => match self.clause(list)? {
                Clause::List(list) => Initializer::DirectList(list),
                other => Initializer::Copy(other),
            },
        })
    }

    /// The result's type completes an array of unknown length.
    pub fn initialize(&mut self, ty: Type, initializer: Initializer<'a>, at: TokenId) -> Result<Operand<'a>> {
        match initializer {
            Initializer::Copy(clause) => self.copy_initialize(ty, clause),
            Initializer::Direct(arguments) => self.direct_initialize(ty, arguments, at),
            Initializer::DirectList(list) => self.list_initialize(ty, list, InitializationStyle::Direct),
        }
    }

    pub fn copy_initialize(&mut self, ty: Type, clause: Clause<'a>) -> Result<Operand<'a>> {
        self.initialize_from(ty, clause, InitializationStyle::Copy)
    }

    pub fn direct_initialize(
        &mut self,
        ty: Type,
        arguments: &[Clause<'a>],
        at: TokenId,
    ) -> Result<Operand<'a>> {
        match arguments {
            [] => self.value_initialize(ty, at),
            _ if self.is_record(ty) && !self.is_c() => {
                self.construct(ty, arguments, InitializationStyle::Direct, at)
            }
            &[Clause::Value(value)]
                if ty.unqualified() == Type::BOOL && value.ty.unqualified() == Type::NULL_POINTER =>
            {
                self.condition_value(value)
            }
            &[Clause::Value(value)] if self.is_string_for(ty, value) => self.string_initializer(ty, value),
            _ if self.is_array(ty) && self.is_cxx20() => self.parenthesized_aggregate(ty, arguments, at),
            &[clause] => self.initialize_from(ty, clause, InitializationStyle::Direct),
            _ => bail!(self, arguments[1].at(), diag::ExcessElements(ty)),
        }
    }

    fn initialize_from(
        &mut self,
        ty: Type,
        clause: Clause<'a>,
        style: InitializationStyle,
    ) -> Result<Operand<'a>> {
        let value = match clause {
            Clause::List(list) => return self.list_initialize(ty, list, InitializationStyle::CopyList),
            Clause::Overloads(overloads) if let Some(function) = self.overload_for(overloads, ty) => {
                self.chosen_overload(overloads, function)?
            }
            _ => self.value_of(clause)?,
        };
        let is_same_type = ty.unqualified() == value.ty.unqualified();
        match self.kind(ty) {
            TypeKind::Reference(..) => self.bind_reference(ty, value, style),
            TypeKind::Array(..) if self.is_string_for(ty, value) => self.string_initializer(ty, value),
            TypeKind::Array(..) if is_same_type && !value.is_glvalue() => Ok(value),
            TypeKind::Array(..) => bail!(self, value.at, diag::ArrayWithoutList),
            TypeKind::Record(_) if is_same_type || self.is_base_of(ty, value.ty, value.at) => {
                self.construct(ty, &[Clause::Value(value)], style, value.at)
            }
            _ if !self.is_c() && (self.is_record(ty) || self.is_record(value.ty)) => {
                let converted = self.convert_by_user(value, ty, style)?;
                self.initialize_from(ty, Clause::Value(converted), InitializationStyle::Direct)
            }
            _ => self.initialize_scalar(ty, value),
        }
    }

    fn initialize_scalar(&mut self, ty: Type, value: Operand<'a>) -> Result<Operand<'a>> {
        if self.standard_conversion(value, ty).is_none() {
            if self.context.errors.is_quiet() && !self.is_c() {
                return Err(Error::Rejected);
            }
            let from = self.decayed(value.ty).unqualified();
            let is_pointer_like = |ty| self.is_pointer(ty) || self.is_integral(ty);
            if !(self.is_c() && is_pointer_like(from) && is_pointer_like(ty)) {
                let needs_cast = self.is_pointer(from) && self.is_pointer(ty);
                let error = self.error(value.at, diag::NoStandardConversion(from, ty.unqualified()));
                return Err(if needs_cast { error.with_help(Note::WriteCast) } else { error });
            }
            let both_point = self.is_pointer(from) && self.is_pointer(ty);
            self.warn(
                if both_point { Warning::IncompatiblePointerTypes } else { Warning::IntConversion },
                value.at,
                WarningText::ImplicitConversion(from, ty),
            );
        }
        let value = self.rvalue(value)?;
        if let Some((from, to)) = self.program.types.pointee(value.ty).zip(self.program.types.pointee(ty))
            && self.is_base_of(to, from, value.at)
        {
            self.check_base_access(from, to, value.at)?;
        }
        self.convert_related(value, ty)
    }

    /// What an object with no initialiser gets. Nothing, if it is left as it is.
    pub fn default_initialize(&mut self, ty: Type, at: TokenId) -> Result<Option<Operand<'a>>> {
        let Some(record) = self.element_record(ty).filter(|&record| !self.is_plain(record)) else {
            return Ok(None);
        };
        let value = self.construct(self.program[record].ty, &[], InitializationStyle::Direct, at)?;
        Ok((!matches!(value.kind, ExpressionKind::Uninitialized)).then(|| self.repeated(ty, value)))
    }

    /// `T()`
    pub fn value_initialize(&mut self, ty: Type, at: TokenId) -> Result<Operand<'a>> {
        self.value_initialize_in_style(ty, InitializationStyle::Direct, at)
    }

    fn value_initialize_in_style(
        &mut self,
        ty: Type,
        style: InitializationStyle,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        if self.is_reference(ty) {
            bail!(self, at, diag::ValueInitializedReference(ty));
        }
        self.require_complete(ty, at, diag::TypeUse::Initialization)?;
        self.mark_destructor_used(ty, at);
        let Some(record) = self.element_record(ty).filter(|&record| !self.is_plain(record)) else {
            return Ok(self.zero(ty, at));
        };
        let value = self.construct(self.program[record].ty, &[], style, at)?;
        let ExpressionKind::Construct(&construct) = value.kind else { return Ok(self.zero(ty, at)) };
        let clears_first = !self.is_user_provided(construct.constructor);
        let kind = ExpressionKind::Construct(self.alloc(Construct { clears_first, ..construct }));
        Ok(self.repeated(ty, self.prvalue(kind, value.ty, at)))
    }

    /// `value` for each innermost element of `ty`.
    fn repeated(&self, ty: Type, value: Operand<'a>) -> Operand<'a> {
        let Some(element) = self.program.types.element(ty) else { return value };
        self.aggregate(ty, &[], Some(self.repeated(element, value)), value.at)
    }

    fn is_string_for(&self, array: Type, value: Operand<'a>) -> bool {
        let bits = |ty| {
            self.program.types.element(ty).and_then(|unit| self.program.integer_shape(unit)).map(|it| it.bits)
        };
        matches!(value.kind, ExpressionKind::String(_))
            && bits(array).is_some()
            && bits(array) == bits(value.ty)
    }

    fn string_initializer(&mut self, array: Type, string: Operand<'a>) -> Result<Operand<'a>> {
        let (TypeKind::Array(unit, room), TypeKind::Array(_, Extent::Known(length))) =
            (self.kind(array), self.kind(string.ty))
        else {
            unreachable!("a string and what it initialises are arrays")
        };
        let ty = match room {
            Extent::Known(room) if room + u64::from(self.is_c()) < length => {
                bail!(self, string.at, diag::StringTooLong(array))
            }
            Extent::Unknown => self.program.types.array_of(unit, Extent::Known(length)),
            _ => array,
        };
        Ok(self.prvalue(string.kind, ty, string.at))
    }
}
