//! The types of the `__atomic` and `__sync` functions, which follow from the object that the first argument points to.

use builtins::{Atomic, Builtin, Passing, ScopeNumbers, Update};

use super::{BuiltinCall, Instance};
use crate::prelude::*;

const ORDER: Type = Type::INT;
const SCOPE: Type = Type::INT;
const NV_THREAD_SCOPE_SYSTEM: i128 = 4;

impl<'a> Sema<'a> {
    pub(super) fn atomic_instance(
        &mut self,
        atomic: Atomic,
        site: BuiltinCall,
        arguments: &[Clause<'a>],
    ) -> Result<Instance> {
        let mut instance = self.unordered_instance(atomic, site, arguments)?;
        instance.parameters.push(ORDER);
        if let Atomic::CompareExchange(_) = atomic {
            instance.parameters.push(ORDER);
        }
        Ok(instance)
    }

    pub(super) fn scoped_instance(
        &mut self,
        atomic: Atomic,
        numbers: ScopeNumbers,
        site: BuiltinCall,
        arguments: &[Clause<'a>],
    ) -> Result<Instance> {
        const WEAK_POSITION: usize = 3;
        let mut instance = self.atomic_instance(atomic, site, arguments)?;
        if let (Atomic::CompareExchange(_), ScopeNumbers::Hip | ScopeNumbers::Opencl) = (atomic, numbers) {
            instance.parameters.remove(WEAK_POSITION);
        }
        instance.parameters.push(SCOPE);
        Ok(instance)
    }

    /// NVIDIA's functions may be called without their last argument, which is the scope.
    pub(super) fn with_default_scope(
        &mut self,
        builtin: Builtin,
        instance: &Instance,
        arguments: &'a [Clause<'a>],
        at: TokenId,
    ) -> &'a [Clause<'a>] {
        let has_default = matches!(
            builtin,
            Builtin::Scoped(_, ScopeNumbers::Nvidia) | Builtin::ScopedFence(ScopeNumbers::Nvidia)
        );
        if !has_default || arguments.len() + 1 != instance.parameters.len() {
            return arguments;
        }
        let scope = Clause::Value(self.integer(SCOPE, NV_THREAD_SCOPE_SYSTEM, at));
        self.alloc_slice(&[arguments, &[scope]].concat())
    }

    /// A `__sync` function ignores any further arguments.
    pub(super) fn sync_instance(
        &mut self,
        atomic: Atomic,
        site: BuiltinCall,
        arguments: &[Clause<'a>],
    ) -> Result<Instance> {
        Ok(Instance { arity: Arity::Variadic, ..self.unordered_instance(atomic, site, arguments)? })
    }

    /// All but the memory orders.
    fn unordered_instance(
        &mut self,
        atomic: Atomic,
        site: BuiltinCall,
        arguments: &[Clause<'a>],
    ) -> Result<Instance> {
        let Some(&first) = arguments.first() else { return Err(self.arity_error(1, 0, site.at)) };
        let object = self.pointee_argument(site, first)?;
        if let Some(wanted) = self.atomic_operand_mismatch(atomic, object) {
            return Err(self.wrong_argument(site, first, wanted));
        }
        let value = object.unqualified();
        let address = self.program.types.pointer_to(object);
        let output = self.program.types.pointer_to(value.with(Qualifiers::VOLATILE));
        let input = self.program.types.pointer_to(value.with(Qualifiers::VOLATILE).with(Qualifiers::CONST));
        let is_weak = Type::BOOL;
        Ok(match atomic {
            Atomic::Load(Passing::ByValue) => Instance::new(value, &[address]),
            Atomic::Load(Passing::ByAddress) => Instance::new(Type::VOID, &[address, output]),
            Atomic::Store(Passing::ByValue) => Instance::new(Type::VOID, &[address, value]),
            Atomic::Store(Passing::ByAddress) => Instance::new(Type::VOID, &[address, input]),
            Atomic::Exchange(Passing::ByValue) => Instance::new(value, &[address, value]),
            Atomic::Exchange(Passing::ByAddress) => Instance::new(Type::VOID, &[address, input, output]),
            Atomic::CompareExchange(Passing::ByValue) => {
                Instance::new(Type::BOOL, &[address, output, value, is_weak])
            }
            Atomic::CompareExchange(Passing::ByAddress) => {
                Instance::new(Type::BOOL, &[address, output, input, is_weak])
            }
            Atomic::CompareAndSwap => Instance::new(value, &[address, value, value]),
            Atomic::TryCompareAndSwap => Instance::new(Type::BOOL, &[address, value, value]),
            // A pointer moves by bytes, whatever it points to.
            Atomic::FetchAnd(_) | Atomic::AndFetch(_) if self.is_pointer(value) => {
                Instance::new(value, &[address, Type::DIFFERENCE])
            }
            Atomic::FetchAnd(_) | Atomic::AndFetch(_) => Instance::new(value, &[address, value]),
            Atomic::TestAndSet => Instance::new(Type::BOOL, &[address]),
            Atomic::Clear => Instance::new(Type::VOID, &[address]),
        })
    }

    /// What the first argument should have been, if the operation cannot work on `object`.
    fn atomic_operand_mismatch(&self, atomic: Atomic, object: Type) -> Option<diag::ExpectedOperand> {
        use Atomic::*;
        use Passing::ByAddress;
        let is_word =
            self.is_pointer(object) || matches!(self.kind(object), TypeKind::Integer(_) | TypeKind::Enum(_));
        let is_float = self.program.types.float(object).is_some_and(|kind| kind != FloatKind::LongDouble);
        let (is_fit, wanted) = match atomic {
            _ if object.is_const() && !matches!(atomic, Load(_)) => {
                (false, diag::ExpectedOperand::MutablePointer)
            }
            Load(ByAddress) | Store(ByAddress) | Exchange(ByAddress) | CompareExchange(ByAddress) => {
                return None;
            }
            Load(_) | Store(_) | Exchange(_) | CompareExchange(_) if is_float => return None,
            FetchAnd(update) | AndFetch(update) => match update {
                Update::Add | Update::Subtract | Update::Minimum | Update::Maximum => {
                    (is_word || is_float, diag::ExpectedOperand::NumberPointer)
                }
                _ => (is_word || object.unqualified() == Type::BOOL, diag::ExpectedOperand::WordPointer),
            },
            _ => (is_word || object.unqualified() == Type::BOOL, diag::ExpectedOperand::WordPointer),
        };
        (!is_fit).then_some(wanted)
    }
}
