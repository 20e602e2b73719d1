//! Errors in statements, `asm` among them.

use chevronc_diagnostics::errors;

use crate::prelude::*;

errors! {
    pub(crate) enum StatementError in Program<'_> {
        MisplacedDeclaration = "this declaration is only allowed outside of functions";
        StatementExpressionAtFileScope = "statement expression not allowed at file scope";
        InvalidConditionDeclaration = "a condition can only declare a variable";
        BreakOutsideLoop = "'break' statement not in loop or switch statement";
        ContinueOutsideLoop = "'continue' statement not in loop statement";
        CaseOutsideSwitch(keyword: TokenId) = "'{keyword}' statement not in switch statement";
        EmptyCaseRange = "empty case range specified";
        DuplicateCase(value: i128) = "duplicate case value '{value}'";
        DuplicateDefault = "multiple default labels in one switch";
        MissingReturnValue(function: FunctionId) = "non-void function '{function}' should return a value";
        ReturnValueInVoidFunction(function: FunctionId) =
            "void function '{function}' should not return a value";
        LabelRedefinition(name: Symbol) = "redefinition of label '{name}'";
        UndeclaredLabel(name: Symbol) = "use of undeclared label '{name}'";
        LabelAddressOutsideFunction = "the address of a label can only be taken in its function";
        JumpIntoTry = "cannot jump into a try block or a handler";
        JumpBypassesInitialization(variable: VariableId) =
            "this jump bypasses the initialization of '{variable}'";
        RangeOfUnknownLength(ty: Type) = "cannot loop over '{ty}', whose length is unknown";
        NotARange(ty: Type) = "cannot loop over '{ty}': it is not an array, and has no begin()";
        RangeWithoutMember(ty: Type, name: String) = "cannot loop over '{ty}': it has no {name}()";
        RangeVariableStorageClass = "the variable of a range-based 'for' cannot have a storage class";
        CatchAllNotLast = "catch-all handler must come last";
        HandlerParameters = "a handler takes one parameter, or '...'";
        IncompleteFunctionTryBlock = "expected a body and handlers after 'try'";
        ReturnFromConstructorHandler = "cannot return from a handler of a constructor's function try block";
        AsmAtFileScope = "outside a function, 'asm' takes only a string literal";
        AsmOutputConstraint = "the constraint of an output must start with '=' or '+'";
        AsmOutputNotLvalue = "an output of 'asm' must be an lvalue";
        AsmTieToNoOutput(constraint: String) = "the constraint '{constraint}' names no output";
        AsmInvalidConstraint(constraint: String) = "invalid constraint '{constraint}' in 'asm'";
        AsmUnknownRegister(name: String) = "unknown register name '{name}' in asm";
        AsmBitFieldInMemory = "a bit-field cannot be a memory operand of 'asm'";
        AsmOperandTooLarge(ty: Type) = "a value of type '{ty}' does not fit in a register";
        AsmUnknownOperand = "a '%' in this template names no operand",
            help "write '%%' before the name of a register";
    }
}
