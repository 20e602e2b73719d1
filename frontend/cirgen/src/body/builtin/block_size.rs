//! `__builtin_amdgcn_workgroup_size_x` and its kin. Under `-fno-offload-uniform-block` an AMD GPU's grid need not be
//! made of whole blocks, and the last block along an axis has the threads that remain.
//!
//! The offsets are those of LLVM's AMDGPUUsage, for the hidden arguments and for HSA's dispatch packet.

use chevronc_cir::{
    Access, AddressSpace, Architecture, Axis, BinaryKind, GpuOp, GridQuantity, LanguageSpace, Op, Predicate,
    Promise, TypeId, ValueId,
};

use crate::body::BodyGenerator;

const FIRST_VERSION_WITH_SIZE_ARGUMENTS: u32 = 5;

/// Where a number lies for the first axis, and its type. Those of the other axes follow it.
type Triple = (u64, TypeId);

const WHOLE_BLOCKS: Triple = (0, TypeId::U32);
const BLOCK_SIZE: Triple = (12, TypeId::U16);
const REMAINDER: Triple = (18, TypeId::U16);
const PACKET_BLOCK_SIZE: Triple = (4, TypeId::U16);
const PACKET_THREADS: Triple = (12, TypeId::U32);

impl BodyGenerator<'_, '_> {
    pub(super) fn block_size(&mut self, axis: Axis) -> ValueId {
        let options = self.unit.options;
        if options.uniform_blocks || !self.unit.targets(Architecture::Amdgpu) {
            self.dimension(GridQuantity::BlockDim, axis)
        } else if options.target.amd_code_object_version() >= Some(FIRST_VERSION_WITH_SIZE_ARGUMENTS) {
            self.size_from_arguments(axis)
        } else {
            self.size_from_packet(axis)
        }
    }

    fn size_from_arguments(&mut self, axis: Axis) -> ValueId {
        let arguments = self.launch_data("amdgcn.implicitarg.ptr");
        let whole_blocks = self.read_axis(arguments, WHOLE_BLOCKS, axis);
        let block = self.dimension(GridQuantity::BlockId, axis);
        let is_whole = self.build().compare(Predicate::Lt, block, whole_blocks);
        let [whole, rest] = [BLOCK_SIZE, REMAINDER].map(|triple| self.offset_of_axis(triple, axis));
        let offset = self.build().select(is_whole, whole, rest);
        self.read_number(arguments, offset, BLOCK_SIZE.1)
    }

    fn size_from_packet(&mut self, axis: Axis) -> ValueId {
        let packet = self.launch_data("amdgcn.dispatch.ptr");
        let size = self.read_axis(packet, PACKET_BLOCK_SIZE, axis);
        let block = self.dimension(GridQuantity::BlockId, axis);
        let threads = self.read_axis(packet, PACKET_THREADS, axis);
        let mut builder = self.build();
        let earlier = builder.binary(BinaryKind::Mul, block, size, Promise::None);
        let rest = builder.binary(BinaryKind::Sub, threads, earlier, Promise::None);
        let is_partial = builder.compare(Predicate::Lt, rest, size);
        builder.select(is_partial, rest, size)
    }

    fn dimension(&mut self, quantity: GridQuantity, axis: Axis) -> ValueId {
        self.build().value(Op::Gpu(GpuOp::Dimension { quantity, axis }), TypeId::U32)
    }

    fn launch_data(&mut self, intrinsic: &str) -> ValueId {
        let space = AddressSpace::Language(LanguageSpace::OffloadConstant);
        let pointer = self.unit.module.types.pointer_in(TypeId::U8, space);
        self.intrinsic(intrinsic, &[], pointer).expect("it has a result")
    }

    fn offset_of_axis(&mut self, (first, ty): Triple, axis: Axis) -> ValueId {
        let offset = first + axis as u64 * self.unit.module.types.size_of(ty);
        self.build().int(TypeId::S64, offset.into())
    }

    fn read_axis(&mut self, data: ValueId, triple: Triple, axis: Axis) -> ValueId {
        let offset = self.offset_of_axis(triple, axis);
        self.read_number(data, offset, triple.1)
    }

    fn read_number(&mut self, data: ValueId, offset: ValueId, ty: TypeId) -> ValueId {
        let mut builder = self.build();
        let address = builder.ptr_stride(data, offset);
        let address = builder.cast_pointee(address, ty);
        let number = builder.load(address, Access::NATURAL);
        self.convert(number, TypeId::U32)
    }
}
