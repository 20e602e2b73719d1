//! The parts of messages that vary with the place where an error is found.

use chevronc_diagnostics::phrases;

use super::Operands;
use crate::prelude::*;

phrases! {
    /// What needs a complete type. Each is followed by "incomplete type" or "abstract type".
    #[derive(Copy)]
    pub(crate) enum TypeUse in Program<'_> {
        Variable = "variable has";
        Field = "field has";
        Parameter = "parameter has";
        TemplateParameter = "a template's parameter has";
        Base = "base class has";
        Result = "function returns";
        Call = "calling a function that returns";
        Read = "cannot read a value of";
        Assignment = "assignment to";
        Initialization = "initialization of";
        Temporary = "cannot make a value of";
        Allocation = "allocation of";
        Destruction = "cannot destroy an object of";
        MemberAccess = "member access into";
        Qualifier = "a nested name specifier names";
        Subscript = "subscript of pointer to";
        PointerArithmetic = "arithmetic on a pointer to an";
        SizeOf = "invalid application of 'sizeof' to an";
        AlignOf = "invalid application of 'alignof' to an";
        OffsetOf = "offsetof of";
        DynamicCast = "dynamic_cast to";
        BitCast = "cannot copy the bits of";
        VaArg = "'va_arg' of";
        BuiltinPointer = "this built-in cannot take a pointer to";
        TypeTrait = "a type trait is applied to";
        Decomposition = "cannot decompose";
        TupleProtocol = "cannot decompose with";
        Range = "cannot loop over";
        Throw = "cannot throw an object of";
        Catch = "cannot catch";
        ExplicitInstantiation = "explicit instantiation of";
    }

    /// What must be a constant.
    #[derive(Copy)]
    pub(crate) enum ConstantRole in Program<'_> {
        ArraySize = "the size of this array";
        BitFieldWidth = "the width of a bit-field";
        BitIntWidth = "the width of a _BitInt";
        Enumerator = "the value of an enumerator";
        Case = "case value";
        Designator = "an array designator";
        AttributeArgument = "the attribute's argument";
        TemplateArgument = "template argument";
        Constraint = "a constraint";
        StaticAssert = "the condition of a static assertion";
        IfConstexpr = "the condition of 'if constexpr'";
        Noexcept = "the condition of 'noexcept'";
        Explicit = "the condition of 'explicit'";
        ImmediateCall = "this call of a 'consteval' function";
        TupleSize = "the size of this tuple";
        SequenceLength = "the length of a sequence";
        OffsetOfIndex = "an index in offsetof";
        ChooseCondition = "the condition of __builtin_choose_expr";
        ObjectSizeMode = "the mode of __builtin_object_size";
        ShuffleIndex = "an index of __builtin_shufflevector";
        BuiltinArgument(builtin: Symbol) = "this argument of '{builtin}'";
    }

    /// What the argument of a built-in must be.
    #[derive(Copy)]
    pub(crate) enum ExpectedOperand in Program<'_> {
        Integer = "an integer";
        UnsignedInteger = "an unsigned integer";
        Float = "a float";
        Vector = "a vector";
        FloatVector = "a vector of floats";
        Mask = "a vector of as many integers, of the elements' size";
        LikeFirst = "of the first one's type";
        ObjectPointer = "a pointer to an object";
        MutablePointer = "a pointer to an object that is not const";
        MutableIntegerPointer = "a pointer to an integer that is not const";
        WordPointer = "a pointer to an integer or a pointer";
        NumberPointer = "a pointer to an integer, a pointer, a float or a double";
    }

    /// An argument or an initialiser, which need not have a type.
    pub(crate) enum Found in Program<'_> {
        Value(ty: Type) = "'{ty}'";
        Overloads(name: Key) = "the overloaded function '{name}'";
        List = "a braced list";
        /// The type that a function template is deduced from, where there is no call.
        Signature = "its type";
    }

    pub(crate) enum ValueKind in Program<'_> {
        Lvalue = "an lvalue";
        BitField = "a bit-field";
        Temporary = "a temporary";
    }

    /// What overload resolution was for.
    pub(crate) enum Resolving in Program<'_> {
        Call(name: Key) = "call to '{name}'";
        Operator(operator: Operator, operands: Operands) = "'operator{operator}' with {operands}";
        Initialization(ty: Type) = "initialization of '{ty}'";
    }

    pub(crate) enum Caller in Program<'_> {
        Function(function: FunctionId) = "function '{function}'";
        Initializer = "initializer";
    }

    pub(crate) enum SearchedScope in Program<'_> {
        Global = "the global namespace";
        Enumeration = "the enumeration";
        Named(owner: Owner) = "'{owner}'";
    }

    pub(crate) enum Correction in Program<'_> {
        DidYouMean(name: Symbol) = "; did you mean '{name}'?";
    }

    pub(crate) enum ParameterKind in Program<'_> {
        Type = "a type";
        Value = "a constant";
        Template = "a class template";
        MatchingTemplate = "a template with matching parameters";
    }

    pub(crate) enum TypeCount in Program<'_> {
        One = "one type";
        Two = "two types";
        Any = "one or more types";
    }

    pub(crate) enum Parameters in Program<'_> {
        One = "1 parameter";
        Other(count: usize) = "{count} parameters";
    }

    /// Follows "too".
    pub(crate) enum Amount in Program<'_> {
        Few = "few";
        Many = "many";
    }
}

impl Amount {
    /// What is wrong with a count that is not allowed, given the least that is.
    pub fn of(given: usize, least: usize) -> Self {
        if given < least { Self::Few } else { Self::Many }
    }
}
