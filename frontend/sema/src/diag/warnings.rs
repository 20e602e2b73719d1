//! What the warnings say that are found during the analysis. [`Warning`] has their names.

use chevronc_diagnostics::phrases;

use crate::prelude::*;

phrases! {
    pub(crate) enum WarningText in Program<'_> {
        ImplicitInt = "type specifier missing, defaults to 'int'";
        IncompleteDelete(ty: Type) = "deleting a pointer to incomplete type '{ty}' runs no destructor";
        DistinctOperandTypes(left: Type, right: Type) =
            "operands have distinct types ('{left}' and '{right}')";
        FloatTooLarge(ty: Type) = "floating-point constant is too large for type '{ty}'";
        NarrowingConversion(from: Type, to: Type) = "narrowing conversion from '{from}' to '{to}'";
        ImplicitConversion(from: Type, to: Type) = "implicit conversion from '{from}' to '{to}'";
        UnknownAttribute(attribute: ast::AttributeName) = "unknown attribute '{attribute}' ignored";
        NegativeLaunchBound(position: usize) =
            "argument {position} of __launch_bounds__ is negative, and is ignored";
        DeviceVariableRead(variable: VariableId) =
            "device variable '{variable}' cannot be read on the host; copy it with MemcpyFromSymbol";
        DeviceVariableWritten(variable: VariableId) =
            "device variable '{variable}' cannot be written on the host; copy to it with MemcpyToSymbol";
    }
}
