//! List-initialisation, and the narrowing conversions that it forbids.

use super::InitializationStyle;
use crate::expressions::{Element, List};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn list_initialize(
        &mut self,
        ty: Type,
        list: &'a List<'a>,
        style: InitializationStyle,
    ) -> Result<Operand<'a>> {
        let at = list.at;
        let object = self.program.types.without_reference(ty);
        if let [Element { designators: [], clause: clause @ Clause::Value(value) }] = *list.elements
            && (self.is_string_for(ty, value) || self.is_copied_from_list(ty, value))
        {
            return self.initialize_from(
                ty,
                clause,
                if style == InitializationStyle::Direct { style } else { InitializationStyle::Copy },
            );
        }
        if self.is_reference(ty) {
            let value = self.list_initialize(object, list, style)?;
            return self.bind_reference(ty, value, style);
        }
        if let Some(element) = self.listed_type(ty) {
            return self.initializer_list(ty, element, list);
        }
        if self.is_aggregate(ty, at)? {
            return self.aggregate_initialize(ty, list);
        }
        if let Some(designated) = list.elements.iter().find(|element| !element.designators.is_empty()) {
            bail!(self, designated.clause.at(), diag::DesignatorOnNonAggregate(ty));
        }
        let arguments: SmallVec<[Clause<'a>; 4]> =
            list.elements.iter().map(|element| element.clause).collect();
        match arguments[..] {
            // Elsewhere g++ lets some `explicit` default constructors pass with a warning.
            [] if self.context.errors.is_substitution() => self.value_initialize_in_style(ty, style, at),
            [] => self.value_initialize(ty, at),
            _ if self.is_vector(ty) => self.lanes_from_list(ty, &arguments, at),
            [_, _] if self.is_complex(ty) => self.lanes_from_list(ty, &arguments, at),
            _ if self.is_record(ty) => self.construct_from_list(ty, list, &arguments, style),
            [Clause::Value(value)]
                if style == InitializationStyle::Direct
                    && matches!(self.kind(ty), TypeKind::Enum(id) if self.program[id].has_fixed_type)
                    && self.is_integral(value.ty) =>
            {
                let value = self.rvalue(value)?;
                self.check_narrowing(value, ty)?;
                Ok(self.convert_arithmetic(value, ty))
            }
            [clause @ Clause::Value(value)]
                if style == InitializationStyle::Direct && self.is_record(value.ty) =>
            {
                self.direct_initialize(ty, &[clause], at)
            }
            [clause] => self.initialize_element(ty, clause),
            _ => bail!(self, arguments[1].at(), diag::ExcessScalarElements),
        }
    }

    /// Whether `{value}` is just `value`. A class with constructors decides that for itself.
    fn is_copied_from_list(&mut self, ty: Type, value: Operand<'a>) -> bool {
        let object = self.program.types.without_reference(ty);
        let is_related =
            object.unqualified() == value.ty.unqualified() || self.is_base_of(object, value.ty, value.at);
        let has_constructors = self.is_record(ty)
            && self.listed_type(ty).is_none()
            && self.is_aggregate(ty, value.at).is_ok_and(|it| !it);
        is_related && !self.is_array(ty) && !has_constructors
    }

    pub fn is_aggregate(&mut self, ty: Type, at: TokenId) -> Result<bool> {
        let Some(record) = self.program.types.record(ty) else { return Ok(self.is_array(ty)) };
        self.require_complete(ty, at, diag::TypeUse::Initialization)?;
        if self.records[record].has_errors {
            Err(Error::Reported)
        } else {
            Ok(self.records[record].is_aggregate)
        }
    }

    /// Copy-initialises from an element of a list.
    pub fn initialize_element(&mut self, ty: Type, clause: Clause<'a>) -> Result<Operand<'a>> {
        let value = self.copy_initialize(ty, clause)?;
        if let (ExpressionKind::Convert(Conversion::Arithmetic, from), Clause::Value(written)) =
            (value.kind, clause)
            && !self.is_c()
            && written.ty.unqualified() == from.ty
        {
            self.check_narrowing(from, value.ty)?;
        }
        if matches!(value.kind, ExpressionKind::Convert(Conversion::PointerToBool, _))
            && self.context.errors.is_substitution()
        {
            bail!(self, value.at, diag::PointerNarrowing);
        }
        Ok(value)
    }

    /// Like nvcc and gcc, we refuse a constant that would change, and only warn of a value that might.
    fn check_narrowing(&mut self, value: Operand<'a>, to: Type) -> Result<()> {
        let (types, from) = (&self.program.types, value.ty);
        let (from_shape, to_shape) = (self.program.integer_shape(from), self.program.integer_shape(to));
        let is_lossless = match (from_shape, to_shape) {
            (Some(from), Some(to)) => {
                from == to || (from.bits < to.bits && (to.is_signed() || !from.is_signed()))
            }
            (None, None) => types.float(from) <= types.float(to),
            _ => false,
        };
        let errors = self.context.errors;
        // Narrowing does not take part in overload resolution.
        if is_lossless
            || errors == ErrorMode::Probe
            || (self.options.allows_narrowing && !errors.is_substitution())
        {
            return Ok(());
        }
        let constant = crate::evaluate::evaluate(self, value).ok();
        let changes = match (constant, to_shape) {
            (Some(Constant::Integer(integer)), Some(shape)) => !shape.holds(integer),
            (Some(_), Some(_)) => true,
            (Some(_), None) => false,
            (None, _) if errors.is_substitution() => {
                bail!(self, value.at, diag::Narrowing(from, to))
            }
            (None, _) => {
                self.warn(Warning::Narrowing, value.at, WarningText::NarrowingConversion(from, to));
                false
            }
        };
        if changes {
            bail!(self, value.at, diag::ConstantNarrowing(from, to));
        }
        Ok(())
    }
}
