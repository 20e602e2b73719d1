//! Kernels on the device side, where a kernel is an ordinary function that the runtime finds by name.

use std::collections::BTreeMap;

use chevronc_cir::{Architecture, CallAttributes, FunctionFlag, KernelExecution, Symbol};
use chevronc_sema::tree::{AmdBounds, ExecutionSpace, FunctionAttributes, FunctionId, LaunchBounds, Linkage};

use crate::diag;
use crate::generator::Generator;
use crate::mangle::{self, Spelling};

const FIRST_CAPABILITY_WITH_CLUSTERS: u32 = 90;

impl Generator<'_> {
    pub fn is_device_kernel(&self, id: FunctionId) -> bool {
        self.program[id].space == ExecutionSpace::Kernel && self.is_device()
    }

    /// The kernel's name in the device's code, which its handle has too.
    pub fn kernel_name(&self, kernel: FunctionId) -> String {
        let name = mangle::function(self.program, kernel, Spelling::Plain);
        if self.program[kernel].linkage == Linkage::Internal {
            self.with_unit_suffix(name, "intern")
        } else {
            name
        }
    }

    /// On the `cpu` device, a function with C linkage would otherwise be taken for the C library's.
    pub fn is_in_another_units_cpu_code(&self, id: FunctionId) -> bool {
        let is_users = || !self.can_define(id) && !self.program.unit.is_system(self.program[id].at);
        self.has_relocatable_device_code()
            && self.is_device()
            && self.targets(Architecture::X86_64)
            && is_users()
    }

    /// The runtime must find even a `static` kernel. Images are merged only with relocatable device code.
    pub fn kernel_linkage(&self, declared: Linkage) -> Linkage {
        match declared {
            Linkage::LinkonceOdr | Linkage::WeakOdr if self.has_relocatable_device_code() => Linkage::WeakOdr,
            Linkage::AvailableExternally => Linkage::AvailableExternally,
            _ => Linkage::External,
        }
    }

    /// What holds for every function and every call in device code.
    pub fn device_flags(&self) -> impl Iterator<Item = FunctionFlag> + use<> {
        let has_uniform_blocks = self.options.uniform_blocks && self.targets(Architecture::Amdgpu);
        let flags = [FunctionFlag::Convergent, FunctionFlag::NoThrow, FunctionFlag::NoUnwind];
        flags.into_iter().chain(has_uniform_blocks.then_some(FunctionFlag::UniformWorkGroupSize))
    }

    /// Names the processor, and the features that the command line or a `target` attribute adds or removes.
    pub fn state_processor(&self, id: FunctionId, attributes: &mut CallAttributes) {
        let (target, function) = (&self.options.target, &self.program[id]);
        if let Some(cpu) = &target.cpu {
            attributes.target.insert("target-cpu".into(), cpu.as_str().into());
        }
        // On a function of both sides, the attribute names features of the host.
        let written = function.symbol.target.filter(|_| function.space != ExecutionSpace::HostDevice);
        let own = written
            .into_iter()
            .flat_map(|list| list.split(','))
            .map(str::trim)
            .filter(|name| !name.is_empty() && !name.contains('='));
        let own = own.map(|name| {
            name.strip_prefix("no-").map_or_else(|| format!("+{name}"), |name| format!("-{name}"))
        });
        let mut features = BTreeMap::new();
        for feature in target.features.iter().cloned().chain(own) {
            features.insert(feature.trim_start_matches(['+', '-']).to_owned(), feature);
        }
        if !features.is_empty() {
            let list = features.into_values().collect::<Vec<_>>().join(",");
            attributes.target.insert("target-features".into(), list.into());
        }
    }

    /// 90 for `sm_90` and `sm_90a`. Code for no GPU in particular may use anything.
    pub fn compute_capability(&self) -> u32 {
        let number = self.options.target.cpu.as_deref().and_then(|name| name.strip_prefix("sm_"));
        number
            .and_then(|number| number.trim_end_matches(char::is_alphabetic).parse().ok())
            .unwrap_or(u32::MAX)
    }

    pub fn describe_kernel(&mut self, id: FunctionId, symbol: &mut Symbol) {
        let kernel = &self.program[id];
        symbol.comdat =
            kernel.body.is_some() && matches!(kernel.linkage, Linkage::LinkonceOdr | Linkage::WeakOdr);
        symbol.dso_local &= !symbol.comdat;
        if self.targets(Architecture::Spirv) {
            let FunctionAttributes { required_block, hinted_block, hinted_type, .. } = kernel.attributes;
            let execution = KernelExecution {
                required_block,
                hinted_block,
                hinted_type: hinted_type.map(|ty| self.lower_type(ty)),
            };
            symbol.function_mut().execution =
                (execution != KernelExecution::default()).then(|| Box::new(execution));
        }
        let attributes = &mut symbol.function_mut().attributes;
        attributes.flags.extend([FunctionFlag::Kernel, FunctionFlag::NoRecurse]);
        if let Some(cluster) = kernel.attributes.cluster {
            if !self.targets(Architecture::Nvptx)
                || self.compute_capability() < FIRST_CAPABILITY_WITH_CLUSTERS
            {
                self.report(kernel.at, diag::DeviceLacksClusters);
            }
            state(attributes, "nvvm.cluster_dim", &cluster);
        }
        let (mut bounds, amd) = (kernel.attributes.launch_bounds.unwrap_or_default(), kernel.attributes.amd);
        if self.targets(Architecture::Amdgpu) {
            return self.state_amd_bounds(bounds, amd, attributes);
        }
        // The other devices stand in for AMD's, and refuse a block that it would refuse.
        if amd.threads_per_block[1] > 0 && !self.targets(Architecture::Nvptx) {
            bounds.threads_per_block = amd.threads_per_block[1];
        }
        state(attributes, "nvvm.maxntid", &[bounds.threads_per_block]);
        state(attributes, "nvvm.minctasm", &[bounds.blocks_per_multiprocessor]);
        state(attributes, "nvvm.maxnreg", kernel.attributes.most_registers.as_slice());
        state(attributes, "nvvm.maxclusterrank", &[bounds.blocks_per_cluster]);
    }

    /// AMD's own attributes win over `__launch_bounds__`, whose second bound counts warps per execution unit here.
    fn state_amd_bounds(&self, bounds: LaunchBounds, amd: AmdBounds, attributes: &mut CallAttributes) {
        let threads = match (amd.threads_per_block, bounds.threads_per_block) {
            ([0, _], 0) => [1, self.options.threads_per_block],
            ([0, _], greatest) => [1, greatest],
            (range, _) => range,
        };
        let warps = match amd.warps_per_unit {
            [0, _] => [bounds.blocks_per_multiprocessor, 0],
            range => range,
        };
        state(attributes, "amdgpu-flat-work-group-size", &threads);
        state(attributes, "amdgpu-waves-per-eu", &warps);
        state(attributes, "amdgpu-num-sgpr", &[amd.scalar_registers]);
        state(attributes, "amdgpu-num-vgpr", &[amd.vector_registers]);
        state(attributes, "amdgpu-max-num-workgroups", &amd.blocks_per_grid);
    }
}

/// A bound of zero is no bound.
fn state(attributes: &mut CallAttributes, name: &str, bounds: &[u32]) {
    let stated: Vec<_> = bounds.iter().take_while(|&&bound| bound > 0).map(u32::to_string).collect();
    if !stated.is_empty() {
        attributes.target.insert(name.into(), stated.join(",").into());
    }
}
