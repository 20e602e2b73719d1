//! The operations. An operation's results and location are in its [`Operation`](crate::Operation).
//!
//! Whether arithmetic is signed, unsigned or floating-point follows from the operands' type.

mod asm;
mod exception;
mod gpu;
mod kinds;
mod ptx;
mod visit;

pub use asm::*;
pub use exception::*;
pub use gpu::*;
pub use kinds::*;
pub use ptx::SpecialRegister;

use crate::{Align, BlockId, CallAttributes, ConstantId, DebugId, Name, RegionId, SymbolId, TypeId, ValueId};

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    // Memory.
    /// A stack slot for the result's pointee type, or for `count` of them. A slot with no count is made once
    /// per call, wherever it stands.
    Alloca {
        name: Name,
        align: Align,
        role: SlotRole,
        count: Option<ValueId>,
    },
    Load {
        address: ValueId,
        access: Access,
    },
    Store {
        value: ValueId,
        address: ValueId,
        access: Access,
    },
    /// Copies one object of the pointee type. The two are the same object or do not overlap.
    Copy {
        source: ValueId,
        destination: ValueId,
        source_align: Option<Align>,
        destination_align: Option<Align>,
        volatile: bool,
    },
    /// Takes pointers to `void` and a `u64`.
    MemCopy {
        destination: ValueId,
        source: ValueId,
        length: ValueId,
        overlap: Overlap,
    },
    /// Takes a pointer to `void`, a `u8` and a `u64`.
    MemSet {
        destination: ValueId,
        byte: ValueId,
        length: ValueId,
    },
    StackSave,
    StackRestore {
        saved: ValueId,
    },
    /// `address` points to the bit-field's storage unit.
    GetBitfield {
        address: ValueId,
        field: Box<Bitfield>,
        access: Access,
    },
    /// Yields the value that the field then holds.
    SetBitfield {
        address: ValueId,
        value: ValueId,
        field: Box<Bitfield>,
        access: Access,
    },

    /// Tells a debugger that `variable` is at `address`, all through the variable's scope. The debugger works the
    /// address out again, so the pointers that were loaded for it must not change meanwhile.
    Describe {
        variable: DebugId,
        address: ValueId,
    },

    // Addresses.
    /// The pointee type may differ from the symbol's, whose declaration can be completed after a use.
    GetGlobal {
        symbol: SymbolId,
    },
    /// `base + stride`, in elements; in bytes for a pointer to `void` or to a function.
    PtrStride {
        base: ValueId,
        stride: ValueId,
    },
    /// `base + bytes`, an `s64`. Unlike the result of `PtrStride`, this one may lie outside the object.
    PtrOffset {
        base: ValueId,
        bytes: ValueId,
    },
    /// `left - right`, in elements.
    PtrDiff {
        left: ValueId,
        right: ValueId,
    },
    /// The address of an element of the array that `base` points to.
    GetElement {
        base: ValueId,
        index: ValueId,
    },
    GetMember {
        base: ValueId,
        index: u32,
        name: Name,
    },
    /// `base->*member`
    GetRuntimeMember {
        base: ValueId,
        member: ValueId,
    },
    /// Adds `offset` bytes. Unless `nonnull`, null stays null.
    BaseClassAddr {
        derived: ValueId,
        offset: u64,
        nonnull: bool,
    },

    /// Yields the object that the runtime finds, or null. It is present only at the `source` stage.
    DynamicCast {
        object: ValueId,
        cast: Box<DynamicCast>,
    },
    /// The address of an entry of a VTT, which holds pointers. It is absent from the `flat` stage.
    VttAddressPoint {
        table: VttSource,
        offset: u32,
    },

    // Values.
    Const {
        value: ConstantId,
    },
    Unary {
        kind: UnaryKind,
        operand: ValueId,
        promise: Promise,
    },
    Binary {
        kind: BinaryKind,
        left: ValueId,
        right: ValueId,
        promise: Promise,
    },
    /// Yields the wrapped result, and whether the exact one does not fit its type. `kind` is add, sub or mul.
    /// The operands and the result may have three different integer types.
    Overflow {
        kind: BinaryKind,
        left: ValueId,
        right: ValueId,
    },
    /// The amount may have any integer type.
    Shift {
        direction: ShiftDirection,
        value: ValueId,
        amount: ValueId,
    },
    /// With a NaN, only `ne` holds. Two vectors give a vector of `bool`, which `Select` also takes.
    Cmp {
        predicate: Predicate,
        left: ValueId,
        right: ValueId,
    },
    Cast {
        kind: CastKind,
        operand: ValueId,
    },
    Select {
        condition: ValueId,
        if_true: ValueId,
        if_false: ValueId,
    },
    /// The result has the operand's type. With `poison_zero`, counting the zeros of 0 is undefined.
    Bit {
        kind: BitKind,
        operand: ValueId,
        poison_zero: bool,
    },
    /// The operands and the result have one floating-point type.
    Math {
        function: MathFunction,
        operands: Box<[ValueId]>,
    },
    /// `classes` is the mask of `llvm.is.fpclass`.
    IsFpClass {
        operand: ValueId,
        classes: u16,
    },
    ExtractMember {
        record: ValueId,
        index: u32,
    },
    InsertMember {
        record: ValueId,
        index: u32,
        value: ValueId,
    },
    VecExtract {
        vector: ValueId,
        index: ValueId,
    },
    VecInsert {
        vector: ValueId,
        index: ValueId,
        value: ValueId,
    },
    VecSplat {
        value: ValueId,
    },
    /// Picks elements from `first` followed by `second`.
    VecShuffle {
        first: ValueId,
        second: ValueId,
        indices: Box<[u32]>,
    },
    VecCreate {
        elements: Box<[ValueId]>,
    },
    /// Yields integers: -1 where the comparison holds, and 0 elsewhere.
    VecCmp {
        predicate: Predicate,
        left: ValueId,
        right: ValueId,
    },
    /// Takes an element of `if_true` wherever the integer in `condition` is not zero.
    VecTernary {
        condition: ValueId,
        if_true: ValueId,
        if_false: ValueId,
    },
    /// Picks an element of `vector` for each of `indices`, which count modulo its length.
    VecShuffleDynamic {
        vector: ValueId,
        indices: ValueId,
    },
    /// Yields `value`, which is likely to equal `expected`.
    Expect {
        value: ValueId,
        expected: ValueId,
    },
    Assume {
        condition: ValueId,
    },

    // Calls.
    Call(Box<Call>),
    /// The name has neither the `llvm.` prefix nor type suffixes.
    CallIntrinsic {
        name: Name,
        arguments: Box<[ValueId]>,
    },
    Asm(Box<Asm>),
    /// Device `printf`: the format, then the promoted arguments.
    Printf {
        arguments: Box<[ValueId]>,
    },
    VaStart {
        list: ValueId,
    },
    VaEnd {
        list: ValueId,
    },
    VaCopy {
        destination: ValueId,
        source: ValueId,
    },
    VaArg {
        list: ValueId,
    },

    // Atomics. Atomic loads and stores are `Load` and `Store`.
    /// Yields the old value if `fetch_first`, and otherwise the new one.
    AtomicFetch {
        kind: FetchKind,
        address: ValueId,
        value: ValueId,
        atomicity: Atomicity,
        fetch_first: bool,
    },
    AtomicExchange {
        address: ValueId,
        value: ValueId,
        atomicity: Atomicity,
    },
    /// Yields the old value, and whether it was replaced.
    AtomicCompareExchange {
        address: ValueId,
        expected: ValueId,
        desired: ValueId,
        atomicity: Atomicity,
        failure_order: MemoryOrder,
        weak: bool,
    },
    AtomicFence {
        atomicity: Atomicity,
    },

    Gpu(GpuOp),
    Exception(ExceptionOp),

    // Structured control flow, absent from the `flat` stage. A region may have several blocks.
    /// Its result, if any, is what it yields.
    Scope {
        body: RegionId,
    },
    /// Runs `cleanup` whenever control leaves `body` in a way that `kind` covers.
    CleanupScope {
        body: RegionId,
        cleanup: RegionId,
        kind: CleanupKind,
    },
    If {
        condition: ValueId,
        then: RegionId,
        otherwise: Option<RegionId>,
    },
    /// Its result, if any, is what the chosen region yields.
    Ternary {
        condition: ValueId,
        if_true: RegionId,
        if_false: RegionId,
    },
    While {
        condition: RegionId,
        body: RegionId,
    },
    DoWhile {
        body: RegionId,
        condition: RegionId,
    },
    For {
        condition: RegionId,
        body: RegionId,
        step: RegionId,
    },
    /// Jumps to the matching `Case`, which may be at any depth in `body`, or past the end.
    Switch {
        value: ValueId,
        body: RegionId,
    },
    /// Also entered by falling into it. When `body` yields, control goes on to the next operation.
    Case {
        kind: CaseKind,
        values: Box<[ConstantId]>,
        body: RegionId,
    },
    /// The target of `Goto`. It is the first operation of its block.
    Label {
        name: Name,
    },

    // Terminators. `Break`, `Continue`, `Goto` and `Return` leave any number of regions.
    Yield {
        value: Option<ValueId>,
    },
    /// Ends a loop's condition region.
    Condition {
        condition: ValueId,
    },
    Break,
    Continue,
    Goto {
        label: Name,
    },
    Return {
        value: Option<ValueId>,
    },
    /// The only branch that passes arguments. Branches stay within their region.
    Br {
        target: BlockId,
        arguments: Box<[ValueId]>,
    },
    BrCond {
        condition: ValueId,
        if_true: BlockId,
        if_false: BlockId,
    },
    SwitchFlat {
        value: ValueId,
        default: BlockId,
        cases: Box<[(ConstantId, BlockId)]>,
    },
    Trap,
    Unreachable,
}

impl Op {
    /// Whether it is one of the operations on vectors that are restated in others before the `flat` stage.
    pub fn is_compound_vector_operation(&self) -> bool {
        matches!(
            self,
            Op::VecCreate { .. } | Op::VecCmp { .. } | Op::VecTernary { .. } | Op::VecShuffleDynamic { .. }
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub callee: Callee,
    pub arguments: Vec<ValueId>,
    pub attributes: CallAttributes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Direct(SymbolId),
    /// A pointer to a function.
    Indirect(ValueId),
}

/// A `dynamic_cast` to a class, with what the Itanium ABI's runtime must be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DynamicCast {
    pub kind: DynamicCastKind,
    /// The addresses of the two classes' type information. Device code has none.
    pub classes: Option<[ConstantId; 2]>,
    pub runtime_function: SymbolId,
    pub bad_cast_function: SymbolId,
    pub offset_hint: ConstantId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VttSource {
    /// The complete object's table.
    Symbol(SymbolId),
    /// The part that a base's constructor or destructor has been passed.
    Address(ValueId),
}

/// How a load or a store touches memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Access {
    /// `None` for the type's natural alignment.
    pub align: Option<Align>,
    pub volatile: bool,
    /// Marks the load of `p` in `*p`, for the reader.
    pub deref: bool,
    pub atomicity: Option<Atomicity>,
}

impl Access {
    pub const NATURAL: Access = Access { align: None, volatile: false, deref: false, atomicity: None };

    pub const fn aligned(align: Align) -> Access {
        Access { align: Some(align), ..Access::NATURAL }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atomicity {
    pub order: MemoryOrder,
    pub scope: SyncScope,
    /// The scope is one of HIP's, which is printed with `hip_` before it and means the same.
    pub has_hip_scope: bool,
    /// Of a comparing exchange. A load or a store says it in its [`Access`].
    pub volatile: bool,
    /// Of an update. With none, the memory is taken to be ordinary unless the scope is the system's.
    pub hints: Option<AtomicHints>,
}

impl Atomicity {
    pub const fn new(order: MemoryOrder, scope: SyncScope) -> Self {
        Self { order, scope, has_hip_scope: false, volatile: false, hints: None }
    }
}

/// What lets AMD's GPUs do an update in one instruction, and not in a loop of exchanges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AtomicHints {
    pub ignore_denormal_mode: bool,
    pub no_fine_grained_memory: bool,
    pub no_remote_memory: bool,
}

impl AtomicHints {
    pub const ORDINARY_MEMORY: Self =
        Self { ignore_denormal_mode: false, no_fine_grained_memory: true, no_remote_memory: true };

    /// What an operation with no hints of its own is taken to have.
    pub fn implied_by(scope: SyncScope) -> Self {
        if scope == SyncScope::System { Self::default() } else { Self::ORDINARY_MEMORY }
    }

    /// Each hint with its key in CIR.
    pub(crate) fn entries(&mut self) -> [(&'static str, &mut bool); 3] {
        [
            ("cir.amdgpu_ignore_denormal_mode", &mut self.ignore_denormal_mode),
            ("cir.amdgpu_no_fine_grained_memory", &mut self.no_fine_grained_memory),
            ("cir.amdgpu_no_remote_memory", &mut self.no_remote_memory),
        ]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bitfield {
    pub name: Name,
    /// The integer type that is loaded and stored whole.
    pub storage: TypeId,
    /// In bits. The offset counts from the least significant.
    pub width: u32,
    pub offset: u32,
    pub signed: bool,
}
