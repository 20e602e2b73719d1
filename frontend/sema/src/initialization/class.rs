//! Initialisation by constructor.

use super::InitializationStyle;
use crate::classes::Special;
use crate::conversions::UserConversions;
use crate::expressions::List;
use crate::overload::{Candidates, Failure};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn construct(
        &mut self,
        ty: Type,
        arguments: &[Clause<'a>],
        style: InitializationStyle,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        self.require_complete(ty, at, diag::TypeUse::Initialization)?;
        let record = self.program.types.record(ty).expect("only a class has constructors");
        self.mark_destructor_used(ty, at);
        if let &[Clause::Value(value)] = arguments
            && value.ty.unqualified() == ty.unqualified()
            && (!value.is_glvalue() || self.is_copied_as_bytes(record))
            && !(value.ty.is_volatile() && self.context.errors.is_substitution())
        {
            return self.rvalue(value);
        }
        self.declare_implicit_members(record);
        let mut constructors = self.callable_in_style(self.declared_members(record, Key::Constructor), style);
        if let [Clause::Value(value)] = *arguments
            && (self.is_base_of(ty, value.ty, at) || value.ty.unqualified() == ty.unqualified())
        {
            // [over.match.funcs]: a constructor of a base that would copy the base is not inherited for this.
            constructors.retain(|&mut it| !self.copies_base(it, record));
        }
        if let (InitializationStyle::CopyList, [Clause::List(List { elements: [_], .. })]) =
            (style, arguments)
        {
            // `{{a}}` could otherwise be read as a copy of `{a}`, without end.
            constructors.retain(
                |&mut entity| !matches!(entity, Entity::Function(id) if self.functions[id].special.is_some()),
            );
        }
        let users = if style == InitializationStyle::Copy {
            UserConversions::Forbidden
        } else {
            UserConversions::Allowed
        };
        let mut candidates = Candidates::new(at).with_user_conversions(users).with_style(style);
        self.add_candidates(&mut candidates, &constructors, None, arguments);
        match self.best_candidate(&candidates) {
            Ok(constructor) => self.call_chosen_constructor(ty, constructor, arguments, style, at),
            Err(_) if self.records[record].has_errors => Err(Error::Reported),
            // [over.match.copy]: here the argument of a copy constructor may come from an explicit conversion.
            Err(Failure::NoneViable)
                if let (InitializationStyle::Direct, &[Clause::Value(value)]) = (style, arguments)
                    && let Ok((conversion, Some(_))) = self.user_conversion(value, ty, style) =>
            {
                let converted = self.call_function(conversion, Some(value), &[], at)?;
                self.construct(ty, &[Clause::Value(converted)], style, at)
            }
            Err(Failure::NoneViable)
                if style == InitializationStyle::Direct
                    && self.is_cxx20()
                    && self.records[record].is_aggregate =>
            {
                self.parenthesized_aggregate(ty, arguments, at)
            }
            Err(failure) => {
                let subject = |_: &Self| diag::Resolving::Initialization(ty.unqualified());
                Err(self.resolution_error(&candidates, failure, subject, arguments))
            }
        }
    }

    fn copies_base(&self, constructor: Entity<'a>, record: RecordId) -> bool {
        let Some(Owner::Record(home)) = self.owner_of_function(constructor) else { return false };
        let first =
            self.signature_of(constructor).parameters.first().and_then(|&ty| self.program.types.referent(ty));
        let copied = first.and_then(|ty| self.program.types.record(ty));
        home != record
            && copied
                .is_some_and(|copied| self.derives_from(copied, home) && self.derives_from(record, copied))
    }

    /// A class that has constructors from `std::initializer_list` tries those first.
    pub(super) fn construct_from_list(
        &mut self,
        ty: Type,
        list: &'a List<'a>,
        elements: &[Clause<'a>],
        style: InitializationStyle,
    ) -> Result<Operand<'a>> {
        let mut constructors =
            self.declared_members(self.program.types.record(ty).expect("it is a class"), Key::Constructor);
        constructors.retain(|&mut it| {
            self.signature_of(it).parameters.first().is_some_and(|&first| self.listed_type(first).is_some())
        });
        let (mut candidates, whole) = (Candidates::new(list.at), [Clause::List(list)]);
        self.add_candidates(&mut candidates, &constructors, None, &whole);
        match self.best_candidate(&candidates) {
            Ok(constructor) => self.call_chosen_constructor(ty, constructor, &whole, style, list.at),
            Err(_) => self.construct(ty, elements, style, list.at),
        }
    }

    fn call_chosen_constructor(
        &mut self,
        ty: Type,
        constructor: FunctionId,
        arguments: &[Clause<'a>],
        style: InitializationStyle,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        if style == InitializationStyle::CopyList && self.settle_explicit(constructor) {
            bail!(self, at, diag::ExplicitConstructor(ty));
        }
        self.call_constructor(ty, constructor, arguments, at)
    }

    pub fn call_constructor(
        &mut self,
        ty: Type,
        constructor: FunctionId,
        arguments: &[Clause<'a>],
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let record = self.program.types.record(ty).expect("only a class has constructors");
        // Making an argument may call a constructor in its turn, with no expression in between.
        self.check_stack(at)?;
        self.check_not_deleted(constructor, at)?;
        let inherited = constructor;
        let constructor = self.own_constructor(record, constructor);
        if constructor != inherited && !self.is_accessible(record, self.program[inherited].access) {
            self.check_access(Entity::Function(inherited), at)?;
        }
        self.mark_destructor_used(ty, at);
        let arguments = self.prepare_call(constructor, arguments, at)?;
        let kind = match self.elided_special(constructor) {
            Some(Special::DefaultConstructor) => ExpressionKind::Uninitialized,
            Some(_) => ExpressionKind::Convert(Conversion::Load, arguments[0]),
            None => ExpressionKind::Construct(self.alloc(Construct {
                constructor,
                arguments,
                clears_first: false,
            })),
        };
        self.immediate_if_needed(inherited, self.prvalue(kind, self.program[record].ty, at))
    }
}
