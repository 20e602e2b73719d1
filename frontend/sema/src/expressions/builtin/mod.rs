//! Calls of built-in functions, which `chevronc_syntax::builtins` lists.
//!
//! No built-in is declared until it is called. The call then gets a function of its own, whose type comes from the
//! table or, for a generic built-in, from the arguments. From there on it is an ordinary call.

mod atomic;
mod forms;
mod generic;
mod implicit;
mod source;
mod vector;

use builtins::{Builtin, CType, Entry, Prototype, Typing};

use super::Overloads;
use crate::declarations::FunctionFacts;
use crate::names::{EVERYWHERE, LookupKind};
use crate::prelude::*;
use crate::tree::walk::has_effects;

/// A call of a built-in, whose arguments are still to be checked.
#[derive(Clone, Copy)]
struct BuiltinCall {
    name: Symbol,
    at: TokenId,
}

/// The types that a built-in has in one call.
struct Instance {
    result: Type,
    parameters: SmallVec<[Type; 6]>,
    arity: Arity,
}

impl Instance {
    fn new(result: Type, parameters: &[Type]) -> Self {
        Self { result, parameters: SmallVec::from_slice(parameters), arity: Arity::Fixed }
    }
}

impl Program<'_> {
    /// What the table says of a function that sema or a bundled header has declared as a built-in.
    pub fn builtin(&self, id: FunctionId) -> Option<&'static Entry> {
        match self[id].name {
            FunctionName::Identifier(name) if self[id].symbol.is_builtin => builtins::entry(self.text(name)),
            _ => None,
        }
    }

    /// The built-in that does the same as a function of the C library.
    pub fn library_builtin(&self, id: FunctionId) -> Option<&'static Entry> {
        let function = &self[id];
        let FunctionName::Identifier(name) = function.name else { return None };
        let is_in_library = function.language == LanguageLinkage::C
            && function.body.is_none()
            && self.unit.is_system(function.at);
        if is_in_library { builtins::for_library_function(self.text(name)) } else { None }
    }
}

impl<'a> Sema<'a> {
    /// The call, if `name` is that of a built-in.
    pub(super) fn builtin_call(
        &mut self,
        name: Symbol,
        arguments: ast::Arguments<'a>,
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let Some(entry) = builtins::predeclared(self.text(name)) else {
            return self.declare_implicitly(name, at).map(|()| None);
        };
        if entry.devices.is_some() && self.hides_vendor_builtin(name, at)? {
            return Ok(None);
        }
        let site = BuiltinCall { name, at };
        if let Builtin::Form(form) = entry.builtin {
            return self.builtin_form(form, site, arguments).map(Some);
        }
        let arguments = self.clauses(arguments)?;
        let instance = match entry.typing {
            Typing::Fixed(prototype) => self.fixed_instance(&prototype),
            _ => self.generic_instance(entry.builtin, site, arguments)?,
        };
        let arguments = self.with_default_scope(entry.builtin, &instance, arguments, at);
        let function = Entity::Function(self.declare_builtin(entry, &instance, site));
        let overloads = Overloads::new(Key::Word(name), self.alloc_slice(&[function]), None, at);
        let call = self.call_overloads(&overloads, arguments, at)?;
        self.finish_builtin_call(entry, site, call).map(Some)
    }

    /// A header may define one for the devices that lack its instruction.
    fn hides_vendor_builtin(&mut self, name: Symbol, at: TokenId) -> Result<bool> {
        Ok(!self.program.unit.language.is_gpu()
            || !self.lookup(Key::Word(name), at, LookupKind::Anything)?.is_empty())
    }

    /// A built-in that the table lacks may still be a function of the C library that the unit declares.
    pub(super) fn library_function_behind(&mut self, name: Symbol) -> Result<Entities<'a>> {
        match builtins::library_name(self.text(name)).and_then(|plain| self.known_symbol(plain)) {
            Some(plain) => {
                self.lookup_in(ScopeId::GLOBAL, Key::Word(plain), EVERYWHERE, LookupKind::Anything)
            }
            None => Ok(Entities::new()),
        }
    }

    fn fixed_instance(&mut self, prototype: &Prototype) -> Instance {
        Instance {
            result: self.builtin_type(prototype.result, prototype),
            parameters: prototype.parameters.iter().map(|&ty| self.builtin_type(ty, prototype)).collect(),
            arity: if prototype.is_variadic { Arity::Variadic } else { Arity::Fixed },
        }
    }

    fn builtin_type(&mut self, ty: CType, prototype: &Prototype) -> Type {
        match ty {
            CType::Void => Type::VOID,
            CType::Bool => Type::BOOL,
            CType::Integer(IntegerKind::WideChar) if self.is_c() => Type::INT,
            CType::Integer(kind) => Type::integer(kind),
            CType::Float(kind) => Type::float(kind),
            CType::Complex(&part) => {
                let part = self.builtin_type(part, prototype);
                self.complex_of(part)
            }
            CType::Vector(&element, length) => {
                let element = self.builtin_type(element, prototype);
                self.program.types.intern(TypeKind::Vector(VectorType { element, length, is_extended: true }))
            }
            CType::Literal(&inner) => self.builtin_type(inner, prototype),
            CType::Pointer(&pointee) => {
                let pointee = self.builtin_type(pointee, prototype);
                self.program.types.pointer_to(pointee)
            }
            CType::Const(&inner) => self.builtin_type(inner, prototype).with(Qualifiers::CONST),
            CType::Volatile(&inner) => self.builtin_type(inner, prototype).with(Qualifiers::VOLATILE),
            CType::VaList => self.decayed(self.va_list),
            CType::Varying => self.builtin_type(prototype.varying, prototype),
        }
    }

    fn declare_builtin(
        &mut self,
        entry: &'static Entry,
        instance: &Instance,
        site: BuiltinCall,
    ) -> FunctionId {
        let ty = self.function_of(Signature {
            result: instance.result,
            parameters: self.alloc_slice(&instance.parameters),
            arity: instance.arity,
            qualifiers: Qualifiers::NONE,
            reference: None,
            exceptions: Exceptions::MayThrow,
        });
        let runs_anywhere = self.program.unit.language.is_gpu() && !entry.is_host_only;
        self.functions.push(FunctionFacts::new(ty));
        self.program.functions.push(Function {
            space: match entry.devices {
                Some(_) => ExecutionSpace::Device,
                None if runs_anywhere => ExecutionSpace::HostDevice,
                None => ExecutionSpace::Host,
            },
            is_constexpr: entry.folds,
            attributes: FunctionAttributes {
                never_returns: entry.never_returns,
                never_throws: true,
                ..FunctionAttributes::default()
            },
            symbol: SymbolAttributes {
                label: entry.symbol.as_deref(),
                is_builtin: true,
                ..SymbolAttributes::default()
            },
            ..Function::undeclared(FunctionName::Identifier(site.name), ty, site.at)
        })
    }

    /// Checks the arguments that must be constants, and turns a call that only spells a number into that number.
    fn finish_builtin_call(
        &mut self,
        entry: &Entry,
        site: BuiltinCall,
        call: Operand<'a>,
    ) -> Result<Operand<'a>> {
        let ExpressionKind::Call(&Call { arguments, .. }) = call.kind else { return Ok(call) };
        let constants = match entry.builtin {
            Builtin::Infinity | Builtin::QuietNan | Builtin::SignalingNan => {
                return Ok(match self.fold(call) {
                    Some(Constant::Float(bits)) => {
                        self.prvalue(ExpressionKind::Float(bits), call.ty, site.at)
                    }
                    _ => call,
                });
            }
            // The condition is not evaluated, so one that has effects can tell the optimiser nothing.
            Builtin::Assume if arguments.iter().any(|it| has_effects(&self.program, it)) => {
                return Ok(self.void_value(site.at));
            }
            Builtin::Host(_) => arguments,
            Builtin::Prefetch | Builtin::IsInGivenClasses => &arguments[1..],
            _ => &[],
        };
        let parameters = if let Typing::Fixed(prototype) = entry.typing { prototype.parameters } else { &[] };
        let literals = arguments.iter().zip(parameters).filter(|(_, ty)| matches!(ty, CType::Literal(_)));
        for &argument in constants.iter().chain(literals.map(|(argument, _)| argument)) {
            self.integer_of(argument, diag::ConstantRole::BuiltinArgument(site.name))?;
        }
        Ok(call)
    }

    fn exact_arguments<T: Copy, const N: usize>(&self, site: BuiltinCall, arguments: &[T]) -> Result<[T; N]> {
        arguments.try_into().map_err(|_| self.arity_error(N, arguments.len(), site.at))
    }

    fn wrong_argument(
        &self,
        site: BuiltinCall,
        argument: Clause<'a>,
        expected: diag::ExpectedOperand,
    ) -> Error {
        self.error(
            argument.at(),
            diag::BuiltinArgumentType(site.name, expected, self.describe_clause(argument)),
        )
    }
}
