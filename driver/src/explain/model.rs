//! What `explain` finds out. This is also the layout of its JSON, which docs/explain.md describes.

use std::fmt;

use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Explanation {
    pub file: String,
    pub dialect: &'static str,
    /// What a kernel's address is in this compilation.
    pub kernel_address: Role,
    pub summary: &'static str,
    pub kernels: Vec<Kernel>,
    pub tables: Vec<Table>,
    pub uses: Vec<Use>,
    pub variables: Vec<Variable>,
    pub variable_uses: Vec<VariableUse>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

#[derive(Debug, Serialize)]
pub struct Kernel {
    /// No other kernel of the file has it.
    pub name: String,
    pub place: Place,
    pub stub: Option<String>,
    pub stub_type: Option<String>,
    pub handle: Option<String>,
    pub device_name: String,
    /// Of the stub, and so of the handle.
    pub linkage: Option<&'static str>,
    pub visibility: Option<&'static str>,
    pub is_defined: bool,
    /// The file that has its stub, if that is among those explained.
    pub defined_in: Option<String>,
    /// The kernel that it is another name for.
    pub alias_of: Option<String>,
    pub registration: Option<Registration>,
}

/// A `__device__`, `__constant__` or `__managed__` variable.
#[derive(Debug, Serialize)]
pub struct Variable {
    pub name: String,
    pub place: Place,
    pub kind: &'static str,
    /// The host's symbol that is registered.
    pub shadow: String,
    /// Host code reaches a managed variable through this.
    pub pointer: Option<String>,
    pub device_name: String,
    pub size: u64,
    pub is_defined: bool,
    pub defined_in: Option<String>,
    /// The variable that it is another name for.
    pub alias_of: Option<String>,
    pub registration: Option<Registration>,
    #[serde(skip)]
    pub binding: Binding,
}

/// What the linker makes of the name of a device variable in host code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Binding {
    /// A shadow that one of the files registers.
    Shadow,
    /// Nothing, since this file defines the variable without `-fgpu-rdc` and so keeps the shadow to itself.
    KeptBy(String),
    /// Something of the host's that this file defines under the same name.
    HostSymbolOf(String),
    /// None of the files is certain to define it.
    Unknown,
}

/// A place where host code names a device variable.
#[derive(Debug, Serialize)]
pub struct VariableUse {
    pub place: Place,
    pub source: String,
    pub within: String,
    pub what: String,
    pub variable: String,
    pub becomes: VariableOutcome,
    pub cir: Vec<String>,
    pub cir_lines: Vec<usize>,
    pub why: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum VariableOutcome {
    /// The shadow's address goes straight to the runtime, as in `hipMemcpyToSymbol`.
    LookUp,
    Shadow,
    ManagedPointer,
}

/// A call in the module's constructor.
#[derive(Debug, Serialize)]
pub struct Registration {
    pub function: String,
    pub address: Address,
    pub cir_line: usize,
}

/// The address of a symbol.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Address {
    pub role: Role,
    /// The kernel, function or variable, as the source calls it.
    pub of: String,
    pub symbol: String,
    /// Absent if no explained file is certain to define it. A function or variable may then be anything.
    pub defined_in: Option<String>,
}

impl Address {
    pub fn is_of_kernel(&self) -> bool {
        matches!(self.role, Role::Handle | Role::Stub)
    }

    pub fn is_unknown(&self) -> bool {
        !self.is_of_kernel() && self.defined_in.is_none()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Handle,
    Stub,
    Function,
    Variable,
}

/// A global whose initial value holds the address of a kernel.
#[derive(Debug, Serialize)]
pub struct Table {
    pub name: String,
    pub symbol: String,
    pub place: Place,
    pub entries: Vec<TableEntry>,
}

#[derive(Debug, Serialize)]
pub struct TableEntry {
    /// In an array, the element that holds the address.
    pub index: Option<u64>,
    pub address: Address,
}

/// A place where the source names a kernel, launches one or asks the runtime about one.
#[derive(Debug, Serialize)]
pub struct Use {
    pub place: Place,
    pub source: String,
    /// The function or variable that holds it. A template's text has a use for each instance.
    pub within: Option<String>,
    pub within_symbol: Option<String>,
    pub kind: UseKind,
    /// The kind and the kernel, in words.
    pub what: String,
    /// The kernel that it names.
    pub kernel: Option<String>,
    pub becomes: Outcome,
    /// For a use through a pointer, all that the pointer may hold. Empty if that is not known.
    pub addresses: Vec<Address>,
    /// The file's kernels that a launch or query may mean. They are guesses if it has no `kernel` and no `addresses`.
    pub candidates: Vec<String>,
    /// For a launch through a pointer, the type of the stubs that it can call.
    pub stub_type: Option<String>,
    /// The operations that it became, shortened, and their lines in the output of `-emit-cir`.
    pub cir: Vec<String>,
    pub cir_lines: Vec<usize>,
    /// For a launch with `<<<...>>>`, the line of the call that pushes its configuration.
    pub push_cir_line: Option<usize>,
    pub why: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum UseKind {
    Address,
    Constant,
    DirectLaunch,
    IndirectLaunch,
    /// A call of `hipLaunchKernel` or `cudaLaunchKernel`.
    ApiLaunch,
    /// A call of another runtime function that takes a kernel.
    ApiQuery,
    /// A mention that leaves no code.
    Idle,
}

impl UseKind {
    pub fn reaches_runtime(self) -> bool {
        matches!(self, Self::DirectLaunch | Self::IndirectLaunch | Self::ApiLaunch | Self::ApiQuery)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Handle,
    Stub,
    StubFromHandle,
    LookUp,
    Nothing,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.is_unknown() {
            return write!(formatter, "whatever the linker finds for '{}'", self.of);
        }
        let role = match self.role {
            Role::Handle => "the handle of",
            Role::Stub => "the stub of",
            Role::Function => "the ordinary function",
            Role::Variable => "the variable",
        };
        write!(formatter, "{role} '{}'", self.of)
    }
}
