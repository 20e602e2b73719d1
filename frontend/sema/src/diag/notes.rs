//! What may follow an error: notes, which point at related code, and advice that depends on the circumstances.

use chevronc_diagnostics::phrases;

use super::{Found, Parameters, Problem};
use crate::evaluate::NotConstant;
use crate::prelude::*;

phrases! {
    pub(crate) enum Note in Program<'_> {
        DeclaredHere = "declared here";
        NameDeclaredHere(name: TokenId) = "'{name}' is declared here";
        FunctionDeclaredHere(function: FunctionId) = "'{function}' declared here";
        HostVariableDeclaredHere = "host variable declared here";
        ConflictingAttribute = "conflicting attribute is here";
        CalledBy(function: FunctionId) = "called by '{function}'";
        DeclaredWithAccess(access: Access) = "declared {access} here";
        TemplateDeclaredHere = "the template is declared here";
        NotYetDefined = "it is declared here, but not yet defined";
        PreviousDeclaration = "previous declaration is here";
        PreviousCase = "previous case is here";
        PreviousDefault = "previous default is here";
        DeletedHere = "it is deleted here";
        ImplicitlyDeleted = "it is deleted because a base or a member does not allow it";
        Overridden = "overridden virtual function is here";
        Overrider = "this is one of them";
        PureFunction = "this pure virtual function has no overrider";
        WhyNotConstant(cause: NotConstant) = "{cause}";

        // The candidates of an overload resolution that failed.
        Candidate(ty: Type) = "candidate of type '{ty}'";
        WrongArity(takes: Parameters, given: usize) =
            "candidate not viable: it has {takes}, and the call gives {given}";
        WrongObject = "candidate not viable: the method's qualifiers do not allow this object";
        NoArgumentConversion(from: Found, to: Type, position: usize) =
            "candidate not viable: no known conversion from {from} to '{to}' for argument {position}";
        NoConversion(to: Type) = "candidate not viable: no known conversion to '{to}'";
        DeductionMismatch(position: usize, given: Found) = "candidate not viable: argument {position} ({given}) \
            does not fit the template, or conflicts with an earlier one";
        FailedSubstitution(cause: Problem) = "candidate not viable: {cause}";
        FailedDeduction = "candidate not viable: its template arguments could not be deduced";
        UnsatisfiedConstraints = "candidate not viable: its constraints are not satisfied";
        ExplicitCandidate = "candidate not viable: it is explicit";
        DeletedMove = "candidate not viable: a base or a member cannot be moved";
        CopiesByValue = "candidate not viable: it would take its own class by value";
        WrongSide(space: ExecutionSpace, from: ExecutionSpace) =
            "candidate function not viable: call to {space} function from {from} function";

        // Advice.
        WriteCast = "if the conversion is intended, write a cast";
        CallOrTakeAddress(method: FunctionId) = "call it with (), or write &{method} for a pointer to it";
        BraceDeclaration = "put braces around the declaration and its uses, or move it before the jump";
        StandardName(advice: String) = "{advice}";
        ThreeChevrons = "a launch has three chevrons on each side: kernel<<<grid, block>>>(...)";
        LaunchKernel(kernel: FunctionId) = "launch it with a grid and a block: {kernel}<<<blocks, threads>>>(...)";
        ShareDeviceFunction = "move the code that the kernels share into a __device__ function";
        OnlyOnHost(function: FunctionId) = "'{function}' exists only on the host: call it there, and pass its result";
        OnlyOnDevice(function: FunctionId) = "'{function}' exists only on the device: call it from a kernel";
        DeclareForBothSides(function: FunctionId) =
            "declare '{function}' as __host__ __device__ to use it on both sides";
        WriteFromHost = "declare it __device__, or set it from the host with MemcpyToSymbol";
    }
}
