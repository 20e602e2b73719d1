//! Errors in calls and in overload resolution.

use chevronc_diagnostics::errors;

use super::{Amount, Resolving};
use crate::prelude::*;

errors! {
    pub(crate) enum CallError in Program<'_> {
        NoMatchingFunction(call: Resolving) = "no matching function for {call}";
        AmbiguousCall(call: Resolving) = "{call} is ambiguous";
        UnresolvedOverloadSet(name: Key) = "cannot tell which function '{name}' means here",
            help "give a template's arguments, or cast the name to the function pointer type that you mean";
        ArgumentCount(amount: Amount, expected: usize, given: usize) =
            "too {amount} arguments to function call, expected {expected}, have {given}";
        NotCallable(ty: Type) = "called object type '{ty}' is not a function or function pointer";
        DeletedFunction(function: FunctionId) = "call to deleted function '{function}'";
        UndeducedReturnType(function: FunctionId) =
            "function '{function}' with deduced return type cannot be used before it is defined";
        MethodWithoutObject = "call to non-static member function without an object argument";
        UncalledMethod = "reference to a non-static member function must be called";
        MethodQualifiers(ty: Type) = "a method of type '{ty}' cannot be called on this object";
        InvalidVariadicArgument(ty: Type) = "cannot pass a value of type '{ty}' through '...'";
        InvalidDestructorCall(ty: Type) = "cannot call the destructor of '{ty}'";
        WrongDestructorName(name: Symbol, ty: Type) = "'~{name}' is not the destructor of '{ty}'";
    }
}
