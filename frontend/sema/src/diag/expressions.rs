//! Errors in operators, member accesses, literals and the other expressions but calls and casts.

use chevronc_diagnostics::errors;
use chevronc_syntax::literal::LiteralError;

use super::ConstantRole;
use crate::prelude::*;

errors! {
    pub(crate) enum ExpressionError in Program<'_> {
        InvalidLiteral(cause: LiteralError) = "{cause}";
        UnknownLiteralSuffix(suffix: String) = "no literal operator for the suffix '{suffix}'";
        NotConstant(role: ConstantRole) = "{role} is not a constant expression";
        NotIntegerConstant(role: ConstantRole) = "{role} is not an integer constant";
        ConstevalAddress(function: FunctionId) =
            "cannot take the address of 'consteval' function '{function}' outside a call of one";
        UntypedBracedList = "a braced list cannot be used here, where it has no type";
        AutoInOwnInitializer = "a variable declared 'auto' cannot appear in its own initializer";
        LocalOfEnclosingFunction(name: TokenId) =
            "reference to local variable '{name}' declared in an enclosing function";
        InvalidThis = "invalid use of 'this' outside of a non-static member function";
        NotAssignable = "expression is not assignable";
        ArrayAssignment(ty: Type) = "array type '{ty}' is not assignable";
        ReadOnlyAssignment(ty: Type) = "cannot assign to a read-only location of type '{ty}'";
        ConstAssignment(name: TokenId, ty: Type) =
            "cannot assign to variable '{name}' with const-qualified type '{ty}'";
        InvalidIncrement(step: Step, ty: Type) = "cannot {step} value of type '{ty}'";
        InvalidBinaryOperands(left: Type, right: Type) =
            "invalid operands to binary expression ('{left}' and '{right}')";
        InvalidUnaryOperand(ty: Type) = "invalid argument type '{ty}' to unary expression";
        InvalidComplexPart(ty: Type, operator: TokenId) = "invalid type '{ty}' to {operator}";
        IncompatibleArms(then: Type, otherwise: Type) =
            "incompatible operand types ('{then}' and '{otherwise}')";
        DereferenceOfNonPointer(ty: Type) = "indirection requires pointer operand ('{ty}' invalid)";
        AddressOfRvalue(ty: Type) = "cannot take the address of an rvalue of type '{ty}'";
        AddressOfBitField = "address of bit-field requested";
        InvalidMemberPointer = "cannot form a pointer to this member";
        InvalidSubscriptBase(ty: Type) = "subscripted value of type '{ty}' is not an array or a pointer";
        NonIntegerSubscript = "array subscript is not an integer";
        DotOnPointer(ty: Type) = "member reference type '{ty}' is a pointer; did you mean to use '->'?";
        MemberOfNonClass(ty: Type) = "member reference base type '{ty}' is not a structure or union";
        ArrowOnClass(ty: Type) = "member reference type '{ty}' is not a pointer; did you mean to use '.'?";
        ArrowOnNonPointer(ty: Type) = "member reference type '{ty}' is not a pointer";
        FieldWithoutObject(name: TokenId) = "invalid use of non-static data member '{name}'";
        NotAField(name: Symbol, ty: Type) = "'{name}' is not a non-static data member of '{ty}'";
        MemberPointerMismatch(pointer: Type, object: Type) =
            "'{pointer}' is not a pointer to a member of '{object}'";
        NoSuchConversionFunction(ty: Type) = "'{ty}' has no such conversion function";
        OffsetOfBitField(name: Symbol) = "cannot compute offset of bit-field '{name}'";
        OffsetOfNonArray(ty: Type) = "offsetof requires array type, '{ty}' invalid";
        OffsetOfRange = "offsetof takes one index, not a range";
        InvalidAllocatedType(ty: Type) = "cannot allocate objects of type '{ty}'";
        ArrayNewWithArguments = "array 'new' cannot have initialization arguments";
        DeleteOfNonPointer(ty: Type) = "cannot delete expression of type '{ty}'";
        TypeidWithoutHeader = "you need to include <typeinfo> before using the 'typeid' operator";
        ThreeWayWithoutHeader = "you need to include <compare> before using '<=>'";
        MissingOrderingValue(ty: Type, name: String) = "'{ty}' has no member '{name}'";
        RewrittenEqualityNotBool(ty: Type) =
            "the 'operator==' of a rewritten comparison must return 'bool', not '{ty}'";
        UnknownComponents(ty: Type, name: String) = "'{ty}' has no components '{name}'";
        RepeatedComponentAssignment = "a vector is not assignable through components that repeat";
        VectorConditionMismatch(condition: Type, then: Type, otherwise: Type) =
            "a condition of type '{condition}' cannot choose between '{then}' and '{otherwise}'";
        VectorLengthMismatch(from: Type, to: Type) = "'{from}' and '{to}' must be vectors of one length";
        CaptureOfNonLocal(name: Symbol) = "'{name}' cannot be captured because it is not a local variable";
        CaptureOfVariableLengthArray = "a variable-length array cannot be captured by copy";
        ImplicitCapture(name: TokenId) =
            "'{name}' cannot be implicitly captured in a lambda with no capture-default",
            help "add '{name}' to the brackets, or write [=] or [&]";
        ImplicitCaptureOfThis = "'this' cannot be implicitly captured in a lambda with no capture-default",
            help "add 'this' to the brackets, or write [=] or [&]";
    }
}
