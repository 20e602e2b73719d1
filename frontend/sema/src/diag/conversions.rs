//! Errors in conversions, casts and initialisation.

use chevronc_diagnostics::errors;

use super::ValueKind;
use crate::prelude::*;

errors! {
    pub(crate) enum ConversionError in Program<'_> {
        NoStandardConversion(from: Type, to: Type) = "cannot convert '{from}' to '{to}'";
        NoUserConversion(from: Type, to: Type) = "no viable conversion from '{from}' to '{to}'";
        AmbiguousConversion(from: Type, to: Type) = "conversion from '{from}' to '{to}' is ambiguous";
        NotConvertibleToBool(ty: Type) = "value of type '{ty}' is not contextually convertible to 'bool'";
        NotAnInteger(ty: Type) = "expression must have an integer type, not '{ty}'";
        InvalidCast(style: CastStyle, from: Type, to: Type) =
            "{style} from '{from}' to '{to}' is not allowed";
        CastDropsQualifiers(style: CastStyle, from: Type, to: Type) =
            "{style} from '{from}' to '{to}' casts away qualifiers";
        NotPolymorphic(ty: Type) = "'{ty}' is not polymorphic";
        ReferenceBinding(reference: Type, value: ValueKind, ty: Type) =
            "reference of type '{reference}' cannot bind to {value} of type '{ty}'";
        UninitializedReference = "declaration of a reference requires an initializer";
        ValueInitializedReference(ty: Type) = "reference to type '{ty}' requires an initializer";
        UninitializedReferenceMember(ty: Type) = "reference member of type '{ty}' is left uninitialized";
        UninitializedConst(ty: Type) = "default initialization of an object of const type '{ty}'";
        ExplicitConstructor(ty: Type) = "chosen constructor of '{ty}' is explicit in copy-initialization";
        PointerNarrowing = "a pointer cannot be narrowed to 'bool'";
        Narrowing(from: Type, to: Type) = "type '{from}' cannot be narrowed to '{to}'";
        ConstantNarrowing(from: Type, to: Type) = "constant of type '{from}' cannot be narrowed to '{to}'",
            help "if the change of value is intended, write a cast";
        ExcessElements(ty: Type) = "excess elements in initializer of '{ty}'";
        ExcessScalarElements = "excess elements in scalar initializer";
        ArrayWithoutList = "array initializer must be an initializer list";
        StringTooLong(ty: Type) = "initializer-string for '{ty}' is too long";
        VariableLengthInitializer = "variable-sized object may not be initialized, except with zeros",
            help "write '= {{}}', or fill it in a loop";
        FlexibleArrayInitializer = "only a static variable's own flexible array member can be initialized";
        EmptyAggregateWithoutBraces(ty: Type) = "initializer for empty '{ty}' requires braces";
        DesignatorOnNonAggregate(ty: Type) = "a designator cannot initialize non-aggregate type '{ty}'";
        DesignatorOutOfOrder(name: Symbol) = "field '{name}' is declared before the one that precedes it in this list";
        DesignatorMismatch(ty: Type) = "this designator cannot initialize type '{ty}'";
        DesignatorOutOfBounds(ty: Type) = "array designator index exceeds the bounds of '{ty}'";
        EmptyDesignatorRange = "this range of designators is empty";
        DesignatorRangeTooLong(most: u64) = "a range of designators may cover at most {most} elements";
    }
}
