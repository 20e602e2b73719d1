//! Errors in the use of built-in functions and type traits.

use chevronc_diagnostics::errors;

use super::{ExpectedOperand, Found, TypeCount};
use crate::prelude::*;

errors! {
    pub(crate) enum BuiltinError in Program<'_> {
        BuiltinArgumentType(builtin: Symbol, expected: ExpectedOperand, found: Found) =
            "this argument of '{builtin}' must be {expected}, not {found}";
        VaStartInFixedFunction = "'va_start' used in function with fixed args";
        PromotedVaArg(written: Type, passed: Type) =
            "'va_arg' cannot read '{written}', because such an argument is passed as '{passed}'";
        ObjectSizeMode = "the mode of __builtin_object_size must be from 0 to 3";
        NoGenericAssociation(ty: Type) = "no association of this _Generic has type '{ty}'";
        SourceLocationWithoutHeader =
            "'std::source_location::__impl' must be defined first: include <source_location>";
        ShuffleIndex(last: i128) = "an index of __builtin_shufflevector must be from -1 to {last}";
        BitCastSize(to: Type, from: Type) = "'{to}' and '{from}' differ in size";
        TraitOperandCount(which: Trait, expected: TypeCount) = "'{which}' takes {expected}";
        IntegerPackOperand = "'__integer_pack' takes one integer";
        NegativeSequenceLength = "the length of a sequence cannot be negative";
        TraitGivesNoType(which: Trait) = "'{which}' does not name a type";
        MisplacedTrait(which: Trait) = "invalid use of '{which}'";
    }
}
