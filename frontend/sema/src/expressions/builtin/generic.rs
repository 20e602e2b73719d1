//! The types of the built-ins that take arguments of many types.

use builtins::{BitOperation, Builtin};

use super::{BuiltinCall, Instance};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn generic_instance(
        &mut self,
        builtin: Builtin,
        site: BuiltinCall,
        arguments: &[Clause<'a>],
    ) -> Result<Instance> {
        Ok(match builtin {
            Builtin::Atomic(atomic) => self.atomic_instance(atomic, site, arguments)?,
            Builtin::Scoped(atomic, numbers) => self.scoped_instance(atomic, numbers, site, arguments)?,
            Builtin::Sync(atomic) => self.sync_instance(atomic, site, arguments)?,
            Builtin::Identity => {
                let [pointer] = self.exact_arguments(site, arguments)?;
                let object = self.pointee_argument(site, pointer)?;
                let pointer = self.program.types.pointer_to(object);
                Instance::new(pointer, &[pointer])
            }
            Builtin::Bit(operation) => self.bit_count_instance(operation, site, arguments)?,
            Builtin::Overflow(_) => {
                let [left, right, result] = self.exact_arguments(site, arguments)?;
                let (left, right) =
                    (self.integer_operand_type(site, left)?, self.integer_operand_type(site, right)?);
                let target = self.pointee_argument(site, result)?;
                if !self.is_plain_integer(target) || target.is_const() {
                    return Err(self.wrong_argument(
                        site,
                        result,
                        diag::ExpectedOperand::MutableIntegerPointer,
                    ));
                }
                Instance::new(Type::BOOL, &[left, right, self.program.types.pointer_to(target)])
            }
            Builtin::WouldOverflow(_) => {
                let operands: [_; 3] = self.exact_arguments(site, arguments)?;
                Instance::new(
                    Type::BOOL,
                    self.map_slice(&operands, |sema, it| sema.integer_operand_type(site, it))?,
                )
            }
            Builtin::IsInClasses(_) | Builtin::InfinitySign | Builtin::SignBit => {
                let [number] = self.exact_arguments(site, arguments)?;
                Instance::new(Type::INT, &[self.float_operand_type(site, number)?])
            }
            Builtin::IsInGivenClasses => {
                let [number, _] = self.exact_arguments(site, arguments)?;
                Instance::new(Type::INT, &[self.float_operand_type(site, number)?, Type::INT])
            }
            Builtin::Classify => {
                let [_, _, _, _, _, number] = self.exact_arguments(site, arguments)?;
                let mut instance = Instance::new(Type::INT, &[Type::INT; 5]);
                instance.parameters.push(self.float_operand_type(site, number)?);
                instance
            }
            Builtin::Compare(_) | Builtin::IsLessOrGreater | Builtin::IsUnordered => {
                let common = self.compared_type(site, self.exact_arguments(site, arguments)?)?;
                Instance::new(Type::INT, &[common, common])
            }
            _ => unreachable!("the table gives {builtin:?} a prototype"),
        })
    }

    /// The operand is not promoted, since its width is the point.
    fn bit_count_instance(
        &mut self,
        operation: BitOperation,
        site: BuiltinCall,
        arguments: &[Clause<'a>],
    ) -> Result<Instance> {
        let has_fallback = operation != BitOperation::Popcount && arguments.len() == 2;
        let [operand] =
            self.exact_arguments(site, &arguments[..arguments.len() - usize::from(has_fallback)])?;
        let ty = self.argument_type(operand)?;
        if !self.is_plain_integer(ty) || self.program.integer_shape(ty).is_some_and(IntegerShape::is_signed) {
            return Err(self.wrong_argument(site, operand, diag::ExpectedOperand::UnsignedInteger));
        }
        Ok(Instance::new(Type::INT, &[ty, Type::INT][..arguments.len()]))
    }

    fn compared_type(&mut self, site: BuiltinCall, [left, right]: [Clause<'a>; 2]) -> Result<Type> {
        let types = [self.argument_type(left)?, self.argument_type(right)?];
        let floats = types.map(|ty| self.program.types.float(ty));
        match floats[0].max(floats[1]) {
            Some(kind) if types.iter().all(|&ty| self.is_arithmetic(ty)) => Ok(Type::float(kind)),
            _ => Err(self.wrong_argument(
                site,
                if floats[0].is_some() { right } else { left },
                diag::ExpectedOperand::Float,
            )),
        }
    }

    fn argument_type(&mut self, argument: Clause<'a>) -> Result<Type> {
        let ty = self.value_of(argument)?.ty;
        Ok(self.decayed(ty).unqualified())
    }

    fn is_plain_integer(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Integer(_) | TypeKind::BitInt(_))
    }

    fn integer_operand_type(&mut self, site: BuiltinCall, argument: Clause<'a>) -> Result<Type> {
        match self.argument_type(argument)? {
            ty if self.is_plain_integer(ty) => Ok(ty),
            ty if self.is_integral(ty) => Ok(self.promoted(ty)),
            _ => Err(self.wrong_argument(site, argument, diag::ExpectedOperand::Integer)),
        }
    }

    fn float_operand_type(&mut self, site: BuiltinCall, argument: Clause<'a>) -> Result<Type> {
        let ty = self.argument_type(argument)?;
        if self.is_float(ty) {
            Ok(ty)
        } else {
            Err(self.wrong_argument(site, argument, diag::ExpectedOperand::Float))
        }
    }

    /// The type of the object that an argument points to.
    pub(super) fn pointee_argument(&mut self, site: BuiltinCall, argument: Clause<'a>) -> Result<Type> {
        let pointer = self.argument_type(argument)?;
        match self.program.types.pointee(pointer) {
            Some(object) if !object.is_void() && !self.is_function(object) => {
                self.require_complete(object, argument.at(), diag::TypeUse::BuiltinPointer)?;
                Ok(object)
            }
            _ => Err(self.wrong_argument(site, argument, diag::ExpectedOperand::ObjectPointer)),
        }
    }
}
