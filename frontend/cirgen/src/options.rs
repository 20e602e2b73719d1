//! The settings that change the generated CIR.

use chevronc_cir::{AtomicHints, DebugTable, Offload, Target, Visibility};

use crate::{KernelAddress, KernelLinkage};

#[derive(Clone, Debug)]
pub struct Options {
    /// The source file's name, which becomes the module's.
    pub name: String,
    pub target: Target,
    /// `None` for plain C and C++.
    pub offload: Option<Offload>,
    pub launch_interface: LaunchInterface,
    /// `--kernel-address`
    pub kernel_address: KernelAddress,
    pub kernel_linkage: KernelLinkage,
    /// At 0, functions are marked `no_inline`, as clang marks them.
    pub optimization_level: u8,
    /// `-ffp-contract=fast`, which is the default on GPUs.
    pub contracts_floats: bool,
    /// `-fwrapv`: signed arithmetic wraps around.
    pub wraps_signed: bool,
    /// `-fcxx-exceptions`
    pub exceptions: bool,
    /// `-fvisibility`
    pub visibility: Visibility,
    /// `-fapply-global-visibility-to-externs`
    pub visibility_covers_declarations: bool,
    /// `-foffload-uniform-block`, which is the default.
    pub uniform_blocks: bool,
    /// `--gpu-max-threads-per-block`: the limit for an AMD kernel that states none.
    pub threads_per_block: u32,
    /// LLVM's string attributes that flags give to every function.
    pub function_attributes: Vec<(Box<str>, Box<str>)>,
    /// As in clang, device code may mention a type's information, which is null there.
    pub allows_device_type_information: bool,
    /// Under `-fembed-bitcode=marker`, the command's arguments, each ended by a zero.
    pub embedded_command: Option<Vec<u8>>,
    /// The hints of every atomic update on AMD's GPUs. With none, they follow from its scope.
    pub atomic_hints: Option<AtomicHints>,
    /// Under `-g`, the empty table that the module starts with.
    pub debug: Option<DebugTable>,
}

/// How a stub hands its arguments to the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaunchInterface {
    /// All at once, to `cudaLaunchKernel` or `hipLaunchKernel`.
    Current,
    /// One by one: CUDA before 9.2, and HIP without `-fhip-new-launch-api`.
    Legacy,
}

impl Options {
    /// Plain C or C++, unoptimised.
    pub fn new(name: impl Into<String>, target: Target) -> Self {
        Self {
            name: name.into(),
            target,
            offload: None,
            launch_interface: LaunchInterface::Current,
            kernel_address: KernelAddress::default(),
            kernel_linkage: KernelLinkage::default(),
            optimization_level: 0,
            contracts_floats: false,
            wraps_signed: false,
            exceptions: false,
            visibility: Visibility::Default,
            visibility_covers_declarations: false,
            uniform_blocks: true,
            threads_per_block: 1024,
            debug: None,
            function_attributes: Vec::new(),
            allows_device_type_information: false,
            embedded_command: None,
            atomic_hints: None,
        }
    }
}
