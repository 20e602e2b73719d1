//! What symbols, calls and parameters say about themselves beyond their types.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Align, Name, TypeId, keywords};

keywords! {
    #[derive(Default)]
    pub enum Linkage {
        #[default]
        External,
        AvailableExternally,
        Linkonce,
        LinkonceOdr,
        Weak,
        WeakOdr,
        Appending,
        Internal,
        #[strum(serialize = "cir_private")]
        Private,
        ExternWeak,
        Common,
    }
}

impl Linkage {
    /// Whether other units cannot name the symbol.
    pub fn is_local(self) -> bool {
        matches!(self, Linkage::Internal | Linkage::Private)
    }
}

keywords! {
    #[derive(Default)]
    pub enum Visibility {
        #[default]
        Default,
        Hidden,
        Protected,
    }
}

keywords! {
    /// Who must keep a symbol that nothing refers to.
    pub enum Retention {
        /// The compiler: `llvm.compiler.used`.
        CompilerUsed,
        /// The linker too: `llvm.used`.
        Used,
    }
}

keywords! {
    #[derive(Default)]
    pub enum CallingConvention {
        #[default]
        C,
        PtxKernel,
        AmdgpuKernel,
        SpirKernel,
        SpirFunction,
    }
}

impl CallingConvention {
    pub fn is_kernel(self) -> bool {
        matches!(self, Self::PtxKernel | Self::AmdgpuKernel | Self::SpirKernel)
    }
}

keywords! {
    pub enum Inlining { NoInline, AlwaysInline, InlineHint }
}

keywords! {
    /// A property of a function or of one call.
    pub enum FunctionFlag {
        Cold,
        Convergent,
        Hot,
        /// A `__global__` function on the device side, whichever convention the target gives it.
        #[strum(serialize = "cu.kernel")]
        Kernel,
        #[strum(serialize = "mustprogress")]
        MustProgress,
        /// The optimiser must not take the callee for the library's function of that name.
        #[strum(serialize = "nobuiltin")]
        NoBuiltin,
        #[strum(serialize = "norecurse")]
        NoRecurse,
        #[strum(serialize = "noreturn")]
        NoReturn,
        /// No exception leaves it: LLVM's `nounwind`.
        #[strum(serialize = "nothrow")]
        NoThrow,
        /// It runs where nothing can unwind, as device code does. Upstream states this beside `nothrow`.
        #[strum(serialize = "nounwind")]
        NoUnwind,
        /// It may return more than once, as `setjmp` does.
        ReturnsTwice,
        UniformWorkGroupSize,
    }
}

impl FunctionFlag {
    /// A call spells these as keywords, and the other flags in its dictionary.
    pub(crate) const CALL_KEYWORDS: [Self; 2] = [Self::NoThrow, Self::NoUnwind];
}

keywords! {
    pub enum Extension {
        #[strum(serialize = "llvm.signext")]
        Sign,
        #[strum(serialize = "llvm.zeroext")]
        Zero,
    }
}

keywords! {
    /// How a pointer parameter stands for a value in memory.
    pub enum Indirection {
        /// The callee gets a copy of its own.
        #[strum(serialize = "llvm.byval")]
        ByValue,
        /// The callee reads the caller's object.
        #[strum(serialize = "llvm.byref")]
        ByReference,
        /// The callee writes its result there.
        #[strum(serialize = "llvm.sret")]
        StructReturn,
    }
}

/// LLVM's attributes of one parameter, argument or result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ParameterAttributes {
    pub noundef: bool,
    pub nonnull: bool,
    pub noalias: bool,
    /// A kernel's argument that is never written, and has one address for all threads.
    pub grid_constant: bool,
    pub extension: Option<Extension>,
    pub align: Option<Align>,
    pub dereferenceable: Option<u64>,
    /// With the type of the value that is pointed to.
    pub indirection: Option<(Indirection, TypeId)>,
}

impl ParameterAttributes {
    pub const NONE: ParameterAttributes = ParameterAttributes {
        noundef: false,
        nonnull: false,
        noalias: false,
        grid_constant: false,
        extension: None,
        align: None,
        dereferenceable: None,
        indirection: None,
    };
    pub const NOUNDEF: ParameterAttributes = ParameterAttributes { noundef: true, ..Self::NONE };

    pub(crate) fn needs_pointer(self) -> bool {
        self.nonnull
            || self.noalias
            || self.align.is_some()
            || self.dereferenceable.is_some()
            || self.indirection.is_some()
    }
}

/// What a function and each call of it state alike.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CallAttributes {
    pub convention: CallingConvention,
    /// By position. Parameters past the end have none.
    pub parameters: Vec<ParameterAttributes>,
    pub result: ParameterAttributes,
    pub flags: BTreeSet<FunctionFlag>,
    /// On a stub and on a direct launch: the kernel's name on the device, which HIP's handle also bears.
    pub kernel_name: Option<Name>,
    /// LLVM's string attributes, such as `nvvm.maxntid`.
    pub target: BTreeMap<Box<str>, Box<str>>,
}

impl CallAttributes {
    #[inline]
    pub fn parameter(&self, index: usize) -> ParameterAttributes {
        self.parameters.get(index).copied().unwrap_or_default()
    }

    pub fn has(&self, flag: FunctionFlag) -> bool {
        self.flags.contains(&flag)
    }
}

keywords! {
    /// Which of `__device__`, `__constant__` and `__managed__` a registered variable is.
    pub enum DeviceVariableKind { Device, Constant, Managed }
}

/// Marks the host's shadow of a device variable, for the registration pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VariableRegistration {
    pub device_name: Name,
    pub kind: DeviceVariableKind,
    /// Another unit defines the variable.
    pub external: bool,
}
