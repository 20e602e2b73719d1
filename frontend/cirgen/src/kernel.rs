//! Kernels on the device side, where a kernel is an ordinary function that the runtime finds by name.

use chevronc_cir::{Architecture, CallAttributes, FunctionFlag, Symbol};
use chevronc_sema::tree::{FunctionId, LaunchBounds, Linkage, Target};

use crate::generator::Generator;

impl Generator<'_> {
    pub fn is_device_kernel(&self, id: FunctionId) -> bool {
        self.program[id].target == Target::Kernel && self.is_device()
    }

    /// The runtime must find even a `static` kernel. Images are merged only with relocatable device code.
    pub fn kernel_linkage(&self, declared: Linkage) -> Linkage {
        match declared {
            Linkage::Discardable | Linkage::Merged if self.has_relocatable_device_code() => Linkage::Merged,
            Linkage::Elsewhere => Linkage::Elsewhere,
            _ => Linkage::External,
        }
    }

    pub fn has_uniform_blocks(&self) -> bool {
        self.options.uniform_blocks && self.is_device() && self.targets(Architecture::Amdgpu)
    }

    pub fn describe_kernel(&self, id: FunctionId, symbol: &mut Symbol) {
        let kernel = &self.program[id];
        symbol.comdat =
            kernel.body.is_some() && matches!(kernel.linkage, Linkage::Discardable | Linkage::Merged);
        symbol.dso_local &= !symbol.comdat;
        let attributes = &mut symbol.function_mut().attributes;
        attributes.flags.extend([FunctionFlag::Kernel, FunctionFlag::NoRecurse]);
        if self.targets(Architecture::Amdgpu) {
            self.state_amd_bounds(kernel.attributes.launch_bounds, attributes);
        } else if let Some(bounds) = kernel.attributes.launch_bounds {
            state(attributes, "nvvm.maxntid", Some(bounds.threads_per_block));
            state(attributes, "nvvm.minctasm", bounds.blocks_per_multiprocessor);
            state(attributes, "nvvm.maxclusterrank", bounds.blocks_per_cluster);
        }
    }

    /// In HIP the second bound counts warps per execution unit.
    fn state_amd_bounds(&self, bounds: Option<LaunchBounds>, attributes: &mut CallAttributes) {
        let threads = bounds.map(|bounds| bounds.threads_per_block).filter(|&threads| threads > 0);
        let range = format!("1,{}", threads.unwrap_or(self.options.threads_per_block));
        attributes.target.insert("amdgpu-flat-work-group-size".into(), range.into());
        state(attributes, "amdgpu-waves-per-eu", bounds.and_then(|bounds| bounds.blocks_per_multiprocessor));
    }
}

/// A bound of zero is no bound.
fn state(attributes: &mut CallAttributes, name: &str, bound: Option<u32>) {
    if let Some(bound @ 1..) = bound {
        attributes.target.insert(name.into(), bound.to_string().into());
    }
}
