//! Device stubs: what a kernel's definition becomes on the host.
//!
//! A stub has the kernel's parameters. It pops the configuration that the launch pushed, gathers the
//! addresses of its arguments, and asks the runtime to launch the kernel.

use chevronc_cir::{Access, Align, Callee, CastKind, Name, Op, SlotRole, TypeId, ValueId};
use chevronc_sema::tree::{FunctionId, Type};

use crate::body::{BodyGenerator, Place};
use crate::diag;
use crate::generator::Generator;

use crate::{LaunchInterface, Mention};

const ARGUMENTS_ALIGN: Align = Align::new(16);
const CONFIGURATION_ALIGN: Align = Align::new(8);

/// The names that differ between the two runtimes.
struct Runtime {
    pop_configuration: &'static str,
    set_up_argument: &'static str,
    legacy_launch: &'static str,
}

const CUDA: Runtime = Runtime {
    pop_configuration: "__cudaPopCallConfiguration",
    set_up_argument: "cudaSetupArgument",
    legacy_launch: "cudaLaunch",
};

const HIP: Runtime = Runtime {
    pop_configuration: "__hipPopCallConfiguration",
    set_up_argument: "hipSetupArgument",
    legacy_launch: "hipLaunchByPtr",
};

impl BodyGenerator<'_, '_> {
    pub fn stub(&mut self, kernel: FunctionId) {
        let device_name = self.unit.device_name(kernel);
        self.unit.module.symbols[self.symbol].function_mut().attributes.kernel_name = Some(device_name);

        let parameters = self.program[kernel].body.expect("the kernel is defined").parameters;
        let arguments: Vec<_> =
            parameters.iter().map(|&id| (self.storage_of(id), self.program[id].ty)).collect();
        let runtime = if self.unit.is_hip() { &HIP } else { &CUDA };
        match self.unit.options.launch_interface {
            LaunchInterface::Current => self.launch_with_array(kernel, &arguments, runtime),
            LaunchInterface::Legacy => self.launch_one_by_one(kernel, &arguments, runtime),
        }
    }

    fn launch_with_array(&mut self, kernel: FunctionId, arguments: &[(Place, Type)], runtime: &Runtime) {
        let launch = self.program.launch_function.expect("sema finds it wherever a kernel is defined");
        let signature = self.program.signature(launch);
        let lowered = self.unit.lower_signature(signature, None);
        let Some((dimensions, size, stream)) = self.configuration_types(lowered.ty) else {
            return self.unit.report(self.program[launch].at, diag::MisdeclaredRuntimeFunction(launch));
        };
        let array = self.argument_array(arguments);

        let slots =
            [("grid_dim", dimensions), ("block_dim", dimensions), ("shared_mem", size), ("stream", stream)];
        let slots =
            slots.map(|(name, ty)| self.build().alloca(ty, name, CONFIGURATION_ALIGN, SlotRole::Plain));
        self.call_runtime(runtime.pop_configuration, &slots, TypeId::S32);

        let address = self.own_address(kernel);
        let [grid, block, size, stream] =
            slots.map(|slot| self.build().load(slot, Access::aligned(CONFIGURATION_ALIGN)));
        let callee = Callee::Direct(self.unit.refer_to_function(launch, self.at));
        self.emit_call(callee, lowered, vec![address, grid, block, array, size, stream]);
    }

    /// The types of the dimensions, the shared memory's size and the stream, as the launch function takes them.
    fn configuration_types(&self, launch: TypeId) -> Option<(TypeId, TypeId, TypeId)> {
        let types = &self.unit.module.types;
        let [TypeId::VOID_POINTER, grid, block, array, size, stream] = *types.as_function(launch)?.parameters
        else {
            return None;
        };
        (grid == block && types.pointee(array) == Some(TypeId::VOID_POINTER)).then_some((grid, size, stream))
    }

    /// `void *kernel_args[] = { &first, &second, ... }`
    fn argument_array(&mut self, arguments: &[(Place, Type)]) -> ValueId {
        let mut builder = self.build();
        let ty = builder.module.types.array(TypeId::VOID_POINTER, arguments.len() as u64);
        let array = builder.alloca(ty, "kernel_args", ARGUMENTS_ALIGN, SlotRole::Plain);
        let first = builder.decay(array);
        for (index, (argument, _)) in arguments.iter().enumerate() {
            let index = builder.int(TypeId::S32, index as i128);
            let element = builder.ptr_stride(first, index);
            let address = builder.bitcast(argument.address, TypeId::VOID_POINTER);
            builder.store(address, element, Access::aligned(CONFIGURATION_ALIGN));
        }
        first
    }

    fn launch_one_by_one(&mut self, kernel: FunctionId, arguments: &[(Place, Type)], runtime: &Runtime) {
        let mut end = 0;
        for &(argument, ty) in arguments {
            let offset = self.unit.align_of(ty).round_up(end);
            end = offset + self.unit.size_of(ty);
            let address = self.build().bitcast(argument.address, TypeId::VOID_POINTER);
            let [size, offset] =
                [end - offset, offset].map(|bytes| self.build().int(TypeId::U64, bytes.into()));
            let status = self.call_runtime(runtime.set_up_argument, &[address, size, offset], TypeId::S32);
            let failed =
                self.build().cast(CastKind::IntToBool, status.expect("it has a result"), TypeId::BOOL);
            self.when(failed, |this| this.build().effect(Op::Return { value: None }));
        }
        let address = self.own_address(kernel);
        self.call_runtime(runtime.legacy_launch, &[address], TypeId::S32);
    }

    fn own_address(&mut self, kernel: FunctionId) -> ValueId {
        let symbol = self.unit.function_address(kernel, Mention::Stub, self.at);
        let address = self.build().get_global(symbol);
        self.build().bitcast(address, TypeId::VOID_POINTER)
    }
}

impl Generator<'_> {
    /// The kernel's name in the device image, which the registration pass gives to the runtime.
    pub fn device_name(&mut self, kernel: FunctionId) -> Name {
        self.module.names.intern(&self.kernel_name(kernel))
    }
}
