//! Errors in the definition of a class: its bases, members, virtual functions and constructors.

use chevronc_diagnostics::errors;

use crate::prelude::*;

errors! {
    pub(crate) enum ClassError in Program<'_> {
        BaseNotClass(ty: Type) = "'{ty}' cannot be a base: it is not a class or a struct";
        DuplicateBase(ty: Type) = "base class '{ty}' is specified more than once";
        FinalBase(ty: Type) = "base '{ty}' is marked 'final'";
        MemberPointerViaVirtualBase(base: Type, derived: Type) =
            "cannot convert a pointer to member between '{base}' and '{derived}' via a virtual base";
        NotABase(base: RecordId, derived: RecordId) = "'{base}' is not a base class of '{derived}'";
        AmbiguousBase(base: RecordId, derived: RecordId) =
            "'{base}' is an ambiguous base class of '{derived}'";
        InaccessibleBase(base: Type, derived: Type) = "'{base}' is an inaccessible base of '{derived}'";
        DowncastViaVirtualBase(base: RecordId, derived: RecordId, shared: RecordId) =
            "cannot cast '{base}' to '{derived}' via virtual base '{shared}'",
            help "use dynamic_cast";
        DuplicateMemberInitializer(name: TokenId) = "multiple initializations given for '{name}'";
        DelegationNotAlone = "an initializer for a delegating constructor must appear alone";
        UnknownMemberInitializer(name: TokenId) =
            "member initializer '{name}' does not name a data member or a direct base";
        UninitializedMember(name: Symbol) =
            "this constructor must initialize the reference or const member '{name}'";
        MemberInitializersOutsideConstructor = "only constructors take member initializers";
        AutoField = "a non-static data member cannot be 'auto' or 'constexpr'";
        FieldWithMemorySpace =
            "a non-static data member cannot have a memory space: it lives wherever its object does";
        NonIntegralBitField(ty: Type) = "bit-field has non-integral type '{ty}'";
        BitFieldWidth(most: i128) = "the width of this bit-field must be from 0 to {most}";
        BitFieldOutsideClass = "only a non-static data member can be a bit-field";
        InheritFromIndirectBase(base: RecordId, derived: RecordId) =
            "'{base}' is not a direct base of '{derived}', so its constructors cannot be inherited";
        NontrivialUnionCopy = "a union cannot be copied when one of its members needs code to copy it";
        ClassRedefinition(class: RecordId) = "redefinition of '{class}'";
        InvalidVirtual = "only a non-static method that is no template or constructor can be virtual";
        NonVirtualSpecifier(name: TokenId) = "only virtual member functions can be marked '{name}'";
        OverridesFinal(function: FunctionId) = "declaration of '{function}' overrides a 'final' function";
        OverridesNothing(function: FunctionId) =
            "'{function}' marked 'override' but does not override any member functions";
        OverriderReturnType(own: Type, overridden: Type) =
            "this function returns '{own}', but the one that it overrides returns '{overridden}'";
        OverriderMayThrow(function: FunctionId) = "'{function}' may throw, but overrides a 'noexcept' function";
        AmbiguousFinalOverrider(function: FunctionId, class: RecordId) =
            "virtual function '{function}' has more than one final overrider in '{class}'";
        NonVirtualPure = "only a virtual function can be declared pure";
        CopyConstructorByValue = "copy constructor must pass its first argument by reference";
        InvalidDefaulted = "only special member functions and comparisons may be defaulted";
    }
}
