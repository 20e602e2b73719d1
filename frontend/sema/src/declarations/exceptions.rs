//! Whether a function or an expression can throw, as [except.spec] describes it.
//!
//! A function's answer is worked out when it is first needed: by the `noexcept` operator, for the type of its address,
//! or for its own definition. Until then the condition of its `noexcept` has not even been parsed.

use super::BodySource;
use crate::classes::Special;
use crate::prelude::*;
use crate::templates::Instantiated;
use crate::tree::walk::{Node, for_each_child};

/// An exception specification that is worked out only when something asks for it.
#[derive(Clone, Copy)]
pub(crate) enum PendingExceptions<'a> {
    Nothing,
    /// `noexcept(condition)`
    Condition(ScopeId, &'a ast::FunctionSuffix<'a>),
    /// It has no specification, and throws if what it calls implicitly does.
    Implicit,
}

/// What a search of an expression looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hazard {
    Exception,
    AnyCall,
}

impl<'a> Sema<'a> {
    pub fn never_throws(&mut self, id: FunctionId) -> bool {
        let pending = std::mem::replace(&mut self.functions[id].exceptions, PendingExceptions::Nothing);
        let never_throws = match pending {
            PendingExceptions::Nothing => false,
            PendingExceptions::Condition(scope, suffix) => self.condition_of_noexcept(id, scope, suffix),
            PendingExceptions::Implicit => !self.implicitly_throws(id),
        };
        self.program[id].attributes.never_throws |= never_throws;
        self.program[id].attributes.never_throws
    }

    fn condition_of_noexcept(
        &mut self,
        id: FunctionId,
        scope: ScopeId,
        suffix: &'a ast::FunctionSuffix<'a>,
    ) -> bool {
        let ast::ExceptionSpecifier::NeverIf(condition) = suffix.exceptions else { return false };
        // The function's own scope gives the condition the access of a friend.
        let scope = self.scopes.open(scope, ScopeKind::Function(id));
        let evaluate = |sema: &mut Self| {
            if let Function { owner: Owner::Record(record), has_this: true, .. } = sema.program[id] {
                sema.context.object = match &sema.records[record].closure {
                    Some(closure) => closure.outer.object,
                    None => Some(sema.program[record].ty.with(suffix.qualifiers)),
                };
            }
            sema.declare_prototype_parameters(suffix)?;
            sema.constant_condition(condition, diag::ConstantRole::Noexcept)
        };
        let holds = self.instantiating(Instantiated::Function(id), self.usage.latest_item, |sema| {
            let holds = sema.switch_context(scope, evaluate);
            sema.recover(holds).ok_or(Error::Reported)
        });
        holds.unwrap_or(false)
    }

    fn implicitly_throws(&mut self, id: FunctionId) -> bool {
        let (source, special) = (self.functions[id].source, self.functions[id].special);
        if let Some(BodySource::Comparison(_)) = source {
            return self.trial_comparisons(id).is_none_or(|all| all.iter().any(|&it| self.can_throw(it)));
        }
        let Owner::Record(record) = self.program[id].owner else { return true };
        if special == Some(Special::Destructor) {
            let is_union = self.program[record].key == RecordKey::Union;
            return !is_union
                && self.subobject_types(record).into_iter().any(|ty| self.destruction_can_throw(ty));
        }
        let callees = match source {
            Some(BodySource::Invoker(callee)) => self.alloc_slice(&[callee]),
            _ => match self.settle_defaulted(id) {
                Some(derived) => derived.callees,
                None => return true,
            },
        };
        let uses_initializers =
            special == Some(Special::DefaultConstructor) || matches!(source, Some(BodySource::Inherited(_)));
        callees.iter().any(|&callee| !self.never_throws(callee))
            || (uses_initializers && self.default_members_can_throw(record))
    }

    fn default_members_can_throw(&mut self, record: RecordId) -> bool {
        self.switch_context(self.records[record].scope, |sema| {
            sema.context = Context { is_evaluated: false, errors: ErrorMode::Probe, ..sema.context };
            sema.records[record].default_members.clone().into_iter().any(|(field, _)| {
                match sema.default_member(field, sema.program[field].at) {
                    Ok(value) => value.is_some_and(|value| sema.initializer_has(Hazard::Exception, value)),
                    Err(_) => true,
                }
            })
        })
    }

    pub fn destruction_can_throw(&mut self, ty: Type) -> bool {
        self.destructor_of(ty).is_some_and(|destructor| !self.never_throws(destructor))
    }

    /// The type of an expression that names the function.
    pub fn type_of_function(&mut self, id: FunctionId) -> Type {
        let is_part_of_type = !self.is_c() && self.program.unit.standard.year() >= 2017;
        let ty = self.program[id].ty;
        if is_part_of_type && self.never_throws(id) {
            self.with_exceptions(ty, Exceptions::Never)
        } else {
            ty
        }
    }

    /// A function type with another specification. Any other type stays as it is.
    pub fn with_exceptions(&mut self, ty: Type, exceptions: Exceptions<'a>) -> Type {
        match self.program.types.signature(ty) {
            Some(&signature) if signature.exceptions != exceptions => {
                self.function_of(Signature { exceptions, ..signature })
            }
            _ => ty,
        }
    }

    /// Whether `to` is the function type `from` without its `noexcept`.
    pub fn drops_noexcept(&self, from: Type, to: Type) -> bool {
        let signatures = self.program.types.signature(from).zip(self.program.types.signature(to));
        signatures.is_some_and(|(from, to)| {
            from.exceptions == Exceptions::Never
                && Signature { exceptions: Exceptions::MayThrow, ..*from } == *to
        })
    }

    pub fn can_throw(&mut self, expression: Operand<'a>) -> bool {
        self.has_hazard(Hazard::Exception, expression)
    }

    /// Whether the expression calls anything that is not trivial.
    pub fn runs_code(&mut self, expression: Operand<'a>) -> bool {
        self.has_hazard(Hazard::AnyCall, expression)
    }

    /// A prvalue here is a temporary, and so is destroyed too.
    fn has_hazard(&mut self, hazard: Hazard, expression: Operand<'a>) -> bool {
        let destructor = self.destructor_of(expression.ty).filter(|_| !expression.is_glvalue());
        destructor.is_some_and(|destructor| self.is_hazard(hazard, destructor))
            || self.initializer_has(hazard, expression)
    }

    fn is_hazard(&mut self, hazard: Hazard, callee: FunctionId) -> bool {
        match hazard {
            Hazard::AnyCall => self.trivial_special(callee).is_none(),
            Hazard::Exception => !(self.never_throws(callee) || self.program[callee].symbol.is_builtin),
        }
    }

    fn initializer_has(&mut self, hazard: Hazard, expression: Operand<'a>) -> bool {
        let is_own = match expression.kind {
            ExpressionKind::Throw(_) | ExpressionKind::Statements(..) | ExpressionKind::Launch(_) => true,
            ExpressionKind::Convert(Conversion::Dynamic, _) => expression.is_glvalue(),
            ExpressionKind::DynamicTypeInfo(object) => matches!(object.kind, ExpressionKind::Dereference(_)),
            ExpressionKind::Construct(construct) => self.is_hazard(hazard, construct.constructor),
            ExpressionKind::Call(call) => match call.callee {
                Callee::Direct(callee) | Callee::Method(callee, _) | Callee::Virtual(callee, _) => {
                    self.is_hazard(hazard, callee)
                }
                Callee::Indirect(pointer) | Callee::MethodPointer(_, pointer) => {
                    let never_throws = |kind| {
                        matches!(kind, TypeKind::Function(Signature { exceptions: Exceptions::Never, .. }))
                    };
                    let callee = match self.kind(pointer.ty) {
                        TypeKind::Pointer(callee) | TypeKind::MemberPointer { member: callee, .. } => callee,
                        _ => pointer.ty,
                    };
                    hazard == Hazard::AnyCall || !never_throws(self.kind(callee))
                }
            },
            ExpressionKind::New(new) => {
                let mut operands = new.placement.iter().copied().chain(new.length);
                return self.is_hazard(hazard, new.allocator)
                    || operands.any(|operand| self.has_hazard(hazard, operand))
                    || self.initializer_has(hazard, new.initializer);
            }
            ExpressionKind::Delete(delete) => {
                let destructor =
                    self.program.types.pointee(delete.pointer.ty).and_then(|it| self.destructor_of(it));
                destructor
                    .into_iter()
                    .chain([delete.deallocator])
                    .any(|callee| self.is_hazard(hazard, callee))
            }

            _ => false,
        };
        let mut operands = SmallVec::<[Operand<'a>; 4]>::new();
        for_each_child(&self.program, Node::Expression(expression), &mut |child| {
            if let Node::Expression(operand) = child {
                operands.push(operand);
            }
        });
        is_own || operands.into_iter().any(|operand| self.has_hazard(hazard, operand))
    }
}
