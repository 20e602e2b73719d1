//! Errors in declarations of variables, functions, enumerations, aliases and namespaces.

use chevronc_diagnostics::errors;

use crate::prelude::*;

errors! {
    pub(crate) enum DeclarationError in Program<'_> {
        /// Fatal. It may also be met in an expression or an instantiation.
        LimitExceeded(limit: Limit) = "{limit}";
        ExpectedDeclaration = "expected a declaration";
        ExpectedDeclaratorName = "expected a name to declare";
        MissingTypeSpecifier = "a type specifier is required for all declarations";
        DependentClassMember = "cannot declare a member of a dependent class here";
        InvalidTypedefName = "a typedef needs a plain name";
        AutoAlias = "'auto' is not allowed in a type alias";
        StaticAssertWithMessage(message: String) = "static assertion failed: {message}";
        StaticAssert = "static assertion failed";
        LocalNamespace = "namespaces can only be defined in global or namespace scope";
        UnknownNamespace(name: TokenId) = "no namespace named '{name}'";
        Redefinition(name: Key) = "redefinition of '{name}'";
        RedefinitionAsOtherSymbol(name: Key) = "redefinition of '{name}' as a different kind of symbol";
        RedefinitionAsOtherType(name: Key) = "redefinition of '{name}' as a different kind of type";
        UnmatchedDefinition(name: Key, owner: Owner) =
            "out-of-line definition of '{name}' does not match any declaration in '{owner}'";
        ConflictingTypes(name: Key) = "conflicting types for '{name}'";
        StaticAfterNonStatic(name: Key) = "static declaration of '{name}' follows non-static declaration";
        VariableTypeMismatch(variable: VariableId, new: Type, old: Type) =
            "redeclaration of '{variable}' with a different type: '{new}' vs '{old}'";
        DefaultArgumentRedefinition = "redefinition of default argument";
        MissingDefaultArgument = "missing default argument on parameter";
        InconsistentReturnDeduction(here: Type, earlier: Type) =
            "'auto' in return type deduced as '{here}' here but as '{earlier}' in an earlier return statement";
        OperatorNotFunction = "an operator must be declared as a function";
        VariableWithBody = "only a function can have a body, or be defaulted or deleted";
        StaticVariableLengthArray = "a variable-length array cannot have static storage";
        NonConstantConstinit(name: TokenId) = "'{name}' is 'constinit', but its initializer is not constant";
        NonConstantInitializer(name: TokenId) = "'{name}' must be initialized by a constant expression";
        DeclaredAsEnum(ty: Type) = "'{ty}' was declared as an enum";
        NotDeclaredAsEnum(ty: Type) = "'{ty}' was not declared as an enum";
        NotAnEnumeration(ty: Type) = "'{ty}' is not an enumeration";
        EnumRedefinition(ty: Type) = "redefinition of '{ty}'";
        InvalidUnderlyingType(ty: Type) = "non-integral type '{ty}' is an invalid underlying type";
        EnumeratorOutOfRange(value: i128, ty: Type) = "enumerator value {value} does not fit in '{ty}'";
        BindingStorageClass =
            "a structured binding can have no storage class but 'static' and 'thread_local'";
        BindingCount(ty: Type, elements: usize, names: usize) =
            "type '{ty}' decomposes into {elements} elements, but {names} names were provided";
        NotDecomposable(ty: Type) = "cannot decompose non-class, non-array type '{ty}'";
        MissingTupleElement(index: i128, ty: Type) =
            "'std::tuple_element<{index}>' of '{ty}' does not name a type";
        MissingTupleGet(ty: Type) = "no 'get' function to decompose '{ty}'";
    }
}
