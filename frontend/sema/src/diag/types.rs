//! Errors in forming a type, and uses of a type that is not complete.

use chevronc_diagnostics::errors;

use super::TypeUse;
use crate::prelude::*;

errors! {
    pub(crate) enum TypeError in Program<'_> {
        IncompleteType(usage: TypeUse, ty: Type) = "{usage} incomplete type '{ty}'";
        AbstractType(usage: TypeUse, ty: Type) = "{usage} abstract type '{ty}'";
        TypeTooLarge(ty: Type) = "'{ty}' is too large";
        MisplacedAuto = "'auto' is not allowed here";
        AutoParameter = "'auto' is not allowed in this parameter",
            help "a function's own parameters may be 'auto' with -std=c++20";
        VoidParameter = "a parameter may not have 'void' type";
        InvalidReturnType(ty: Type) = "a function cannot return '{ty}'";
        PointerToReference(ty: Type) = "cannot form a pointer to the reference type '{ty}'";
        PointerToQualifiedFunction(ty: Type) =
            "cannot form a pointer or a reference to '{ty}', which has a method's qualifiers";
        ReferenceToVoid = "cannot form a reference to 'void'";
        MemberPointerIntoNonClass = "a pointer to member must point into a class";
        MemberPointerToVoid = "cannot form a pointer to a member of type 'void'";
        InvalidArrayElement(ty: Type) = "cannot form an array of '{ty}'";
        ArrayTooLarge(length: u64) = "array is too large ({length} elements)";
        ZeroArraySize = "array size is zero";
        NegativeArraySize = "array size is negative";
        BitIntWidth(least: i128) = "the width of this _BitInt must be from {least} to 128";
        InvalidVectorElement(ty: Type) = "invalid vector element type '{ty}'";
        VectorSize = "the size of a vector must be that of its element times a power of 2";
        VectorLength(most: u64) = "a vector must have from 1 to {most} elements";
    }
}
