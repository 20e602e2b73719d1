//! The small enums that select among an operation's variants.

use crate::keywords;

/// What a stack slot is for. It informs the reader and analyses, and does not change the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotRole {
    Plain,
    /// Its first use is its initialisation: `init`.
    Initialized,
    /// It never changes after that: `init const`.
    Constant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlap {
    /// `memcpy`
    Disjoint,
    /// `memmove`
    Allowed,
}

/// What the optimiser may assume about arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    None,
    NoSignedWrap,
    NoUnsignedWrap,
    /// Floating-point operations may be fused.
    Contract,
}

keywords! {
    pub enum UnaryKind {
        /// Integers only, as is `Dec`.
        Inc,
        Dec,
        /// Printed as `cir.fneg` for floating point.
        Minus,
        /// `!` on a `bool`, `~` on an integer.
        Not,
    }
}

keywords! {
    /// The first five also take floating point, and are then printed as `cir.fadd` and so on. The bitwise
    /// ones also take `bool`.
    pub enum BinaryKind { Add, Sub, Mul, Div, Rem, And, Or, Xor, Min, Max }
}

keywords! {
    pub enum ShiftDirection { Left, Right }
}

keywords! {
    pub enum Predicate { Lt, Le, Gt, Ge, Eq, Ne }
}

keywords! {
    pub enum CastKind {
        /// Between pointers in one address space, or between scalars or vectors of one size.
        Bitcast,
        Integral,
        Floating,
        IntToBool,
        IntToFloat,
        IntToPtr,
        FloatToInt,
        FloatToBool,
        BoolToInt,
        BoolToFloat,
        PtrToInt,
        PtrToBool,
        ArrayToPtrdecay,
        AddressSpace,
    }
}

keywords! {
    pub enum BitKind { Clz, Ctz, Ffs, Parity, Popcount, Bitreverse, ByteSwap }
}

keywords! {
    /// The functions that hardware computes exactly. The rest of the math library is called by name.
    pub enum MathFunction {
        Fabs, Sqrt, Floor, Ceil, Trunc, Round, Rint, Nearbyint, Copysign, Fminnum, Fmaxnum, Fma,
    }
}

impl MathFunction {
    pub fn operand_count(self) -> usize {
        match self {
            MathFunction::Fma => 3,
            MathFunction::Copysign | MathFunction::Fminnum | MathFunction::Fmaxnum => 2,
            _ => 1,
        }
    }
}

keywords! {
    /// `Add`, `Sub`, `Min` and `Max` also take floating point.
    pub enum FetchKind {
        Add, Sub, And, Or, Xor, Nand, Min, Max,
        /// `atomicInc`: `old >= value ? 0 : old + 1`.
        UincWrap,
        /// `atomicDec`: `old == 0 || old > value ? value : old - 1`.
        UdecWrap,
    }
}

keywords! {
    pub enum MemoryOrder { Relaxed, Acquire, Release, AcqRel, SeqCst }
}

keywords! {
    /// The threads that an atomic operation synchronises with.
    pub enum SyncScope {
        SingleThread,
        /// A warp.
        Wavefront,
        /// A block.
        Workgroup,
        Device,
        System,
    }
}

impl SyncScope {
    /// By their names in HIP.
    pub(crate) const OF_HIP: [(&str, SyncScope); 5] = [
        ("hip_single_thread", Self::SingleThread),
        ("hip_wavefront", Self::Wavefront),
        ("hip_workgroup", Self::Workgroup),
        ("hip_agent", Self::Device),
        ("hip_system", Self::System),
    ];
}

keywords! {
    pub enum CleanupKind {
        Normal,
        /// Only when an exception passes.
        Eh,
        All,
    }
}

keywords! {
    pub enum CaseKind {
        Default,
        Equal,
        Anyof,
        /// Two values: the lowest and the highest.
        Range,
    }
}

keywords! {
    pub enum DynamicCastKind {
        /// Null stays null.
        Ptr,
        /// The object is not null, and a failure throws.
        Ref,
    }
}
