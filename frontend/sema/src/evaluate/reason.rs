//! Why an expression is not a constant. Most failures are never shown, so a reason holds no text.

use super::{DEPTH_LIMIT, OPERATION_LIMIT, STEP_LIMIT};
use crate::tree::{FieldId, FunctionId, FunctionName, Program, Storage, TokenId, Type, VariableId};

#[derive(Clone, Copy, Debug)]
pub(crate) struct NotConstant {
    pub at: TokenId,
    reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The expression holds an error that has been reported.
    Erroneous,
    InvalidExpression,
    InvalidStatement,
    Allocation,
    Leak,
    Freed,
    WrongDeallocation,
    Throw,
    TooManySteps,
    TooManyOperations,
    TooDeep,
    OutOfStack,
    TooLarge,

    NotConstexpr(FunctionId),
    Undefined(FunctionId),
    MissingReturn,
    NotLiteral(Type),
    FailedCast(Type),
    HiddenBits(Type),

    Overflow(Type),
    DivisionByZero,
    NegativeShift,
    WideShift(Type),

    Unreadable(VariableId),
    UnknownObject,
    Volatile,
    Mutable(FieldId),
    InactiveMember(FieldId),
    InactiveTarget(FieldId),
    ConstTarget,
    Uninitialized,
    UninitializedPart(Type),
    Modification,
    NullAccess,
    OutOfBounds,
    Reinterpreted(Type),
    LifetimeEnded,

    UnrelatedPointers,
    AddressAsNumber,
    AddressOfVariable(VariableId),
    AddressOfTemporary,
}

/// Places a reason at the expression that met it.
pub(super) trait Locate<T> {
    fn at(self, at: TokenId) -> Result<T, NotConstant>;
}

impl<T> Locate<T> for Result<T, Reason> {
    fn at(self, at: TokenId) -> Result<T, NotConstant> {
        self.map_err(|reason| NotConstant { at, reason })
    }
}

impl NotConstant {
    /// The text of a note to show at `self.at`.
    pub fn explain(&self, program: &Program) -> String {
        let not_allowed = |what: &str| format!("{what} is not allowed in a constant expression");
        let field_name =
            |field: FieldId| program[field].name.map_or("(anonymous)", |name| program.text(name));
        match self.reason {
            Reason::Erroneous | Reason::InvalidExpression => {
                "subexpression not valid in a constant expression".to_owned()
            }
            Reason::InvalidStatement => not_allowed("this statement"),
            Reason::Allocation => not_allowed("dynamic memory allocation"),
            Reason::Leak => {
                "memory that is allocated here is not freed within the constant expression".to_owned()
            }
            Reason::Freed => not_allowed("use of memory that has been freed"),
            Reason::WrongDeallocation => not_allowed("freeing what was not allocated in the matching way"),
            Reason::Throw => not_allowed("throwing an exception"),
            Reason::TooManySteps => {
                format!(
                    "constexpr evaluation hit maximum step limit of {STEP_LIMIT}; possible infinite loop?"
                )
            }
            Reason::TooManyOperations => {
                format!("constexpr evaluation exceeds the limit of {OPERATION_LIMIT} operations")
            }
            Reason::OutOfStack => "constexpr evaluation exceeds the limit of the compiler's stack".to_owned(),
            Reason::TooDeep => format!("constexpr evaluation exceeded maximum depth of {DEPTH_LIMIT} calls"),
            Reason::TooLarge => "array is too large to be initialized at compile time".to_owned(),
            Reason::NotConstexpr(function) => unusable_function(program, "non-constexpr", function),
            Reason::Undefined(function) => unusable_function(program, "undefined", function),
            Reason::MissingReturn => "control reached end of constexpr function".to_owned(),
            Reason::NotLiteral(ty) => format!(
                "non-literal type '{}' cannot be used in a constant expression",
                program.display_type(ty)
            ),
            Reason::FailedCast(ty) => {
                format!("the object is not a '{}', so the cast would throw", program.display_type(ty))
            }
            Reason::HiddenBits(ty) => {
                not_allowed(&format!("a bit cast to or from '{}'", program.display_type(ty)))
            }
            Reason::Overflow(ty) => format!(
                "value is outside the range of representable values of type '{}'",
                program.display_type(ty.unqualified())
            ),
            Reason::DivisionByZero => "division by zero".to_owned(),
            Reason::NegativeShift => "negative shift count".to_owned(),
            Reason::WideShift(ty) => format!("shift count >= width of type '{}'", program.display_type(ty)),
            Reason::Unreadable(variable) => unreadable_variable(program, variable),
            Reason::UnknownObject => not_allowed("use of an object that is only known at run time"),
            Reason::Volatile => not_allowed("access to a volatile object"),
            Reason::Mutable(field) => not_allowed(&format!("read of mutable member '{}'", field_name(field))),
            Reason::InactiveMember(active) => not_allowed(&format!(
                "read of another member of union with active member '{}'",
                field_name(active)
            )),
            Reason::InactiveTarget(active) => not_allowed(&format!(
                "indirect assignment to another member of union with active member '{}'",
                field_name(active)
            )),
            Reason::ConstTarget => not_allowed("modification of a const object"),
            Reason::Uninitialized => not_allowed("read of uninitialized object"),
            Reason::UninitializedPart(ty) => {
                format!("subobject of type '{}' is not initialized", program.display_type(ty))
            }
            Reason::Modification => {
                "a constant expression cannot modify an object that is visible outside that expression"
                    .to_owned()
            }
            Reason::NullAccess => not_allowed("use of dereferenced null pointer"),
            Reason::OutOfBounds => not_allowed("access outside the bounds of an array or object"),
            Reason::Reinterpreted(ty) => {
                not_allowed(&format!("access to an object of another type as '{}'", program.display_type(ty)))
            }
            Reason::LifetimeEnded => not_allowed("use of object outside its lifetime"),
            Reason::UnrelatedPointers => {
                "the distance between these addresses is not known until run time".to_owned()
            }
            Reason::AddressAsNumber => not_allowed("use of an address as a number"),
            Reason::AddressOfVariable(variable) => {
                format!("address of '{}' is not known until run time", program.display_variable(variable))
            }
            Reason::AddressOfTemporary => "pointer to temporary is not a constant expression".to_owned(),
        }
    }
}

fn unusable_function(program: &Program, fault: &str, id: FunctionId) -> String {
    let kind = if program[id].name == FunctionName::Constructor { "constructor" } else { "function" };
    format!("{fault} {kind} '{}' cannot be used in a constant expression", program.display_function(id))
}

fn unreadable_variable(program: &Program, id: VariableId) -> String {
    let variable = &program[id];
    let name = program.display_variable(id);
    if variable.storage == Storage::Parameter {
        format!("function parameter '{name}' with unknown value cannot be used in a constant expression")
    } else if !variable.ty.is_const() && program.types.referent(variable.ty).is_none() {
        format!("read of non-const variable '{name}' is not allowed in a constant expression")
    } else if variable.initializer.is_none() {
        format!("initializer of '{name}' is unknown")
    } else if variable.value.is_none() {
        format!("initializer of '{name}' is not a constant expression")
    } else {
        format!("read of non-constexpr variable '{name}' is not allowed in a constant expression")
    }
}
