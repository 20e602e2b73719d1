//! Errors in attributes.

use chevronc_diagnostics::errors;

use super::Amount;
use crate::prelude::*;

errors! {
    pub(crate) enum AttributeError in Program<'_> {
        UnsupportedAttribute(attribute: ast::AttributeName) = "the '{attribute}' attribute is not supported";
        UnsupportedEnumAttribute(attribute: ast::AttributeName) =
            "the '{attribute}' attribute is not supported on an enumeration";
        AttributeTakesNumberType(attribute: ast::AttributeName) = "'{attribute}' takes the type of a number, or of a vector of numbers";
        AttributeTakesNoType(attribute: ast::AttributeName) = "'{attribute}' takes a number, not a type";
        AttributeTakesOneNumber(attribute: ast::AttributeName) = "'{attribute}' takes one number";
        AttributeTakesOneString(attribute: ast::AttributeName) = "'{attribute}' takes one string";
        AttributeArgumentRange(attribute: ast::AttributeName) =
            "the argument of '{attribute}' is out of range";
        AttributeArgumentCount(amount: Amount, attribute: ast::AttributeName) =
            "too {amount} arguments for '{attribute}'";
        AttributeArgumentNotPositive(attribute: ast::AttributeName) =
            "each argument of '{attribute}' must be positive";
        AttributeMinimumZero(attribute: ast::AttributeName) =
            "the minimum of '{attribute}' is 0, so its maximum must be 0 too";
        AttributeMinimumAboveMaximum(attribute: ast::AttributeName) =
            "the minimum of '{attribute}' is greater than its maximum";
        EmptyLaunchBounds = "__launch_bounds__ needs the greatest number of threads in a block";
        InvalidAlignment = "requested alignment is not a power of 2";
        ModeOnNonInteger = "the 'mode' attribute is supported only on integer types";
        UnknownMode(mode: String) = "the machine mode '{mode}' is not supported";
        UnknownVisibility(visibility: String) = "unknown visibility '{visibility}'";
        SeveralAddressSpaces = "a type can have only one address space";
        AtomicOfNonScalar(ty: Type) = "in C++, '_Atomic' takes only a number or a pointer, and not '{ty}'", help "use std::atomic";
        VariableInAddressSpace = "'address_space' is supported only on what a pointer or a reference points to",
            help "place a variable with __device__, __constant__ or __shared__";
        WeakrefWithoutTarget = "a 'weakref' needs the name of its target";
        CleanupOnNonLocal = "the 'cleanup' attribute applies only to local variables";
        InvalidCleanupFunction = "'cleanup' takes the name of one function, whose parameter is a pointer";
    }
}
