//! What each built-in does. Those that differ only in their types are one kind.

use super::MathFunction;
use crate::ast::{ArithmeticOperator, Comparison};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// Sema replaces the call, so later stages never meet one.
    Form(Form),
    /// Only a call of the entry's symbol.
    Library,

    // Hints and control.
    /// Yields its first argument. The others are only evaluated.
    Identity,
    Expect,
    Assume,
    Prefetch,
    /// Does nothing on our targets but evaluate its arguments.
    Nothing,
    Trap,
    Abort,
    Unreachable,
    IsConstantEvaluated,
    /// One that only the host's processor has.
    Host(HostOperation),

    // Memory and text.
    Alloca,
    CopyMemory,
    MoveMemory,
    SetMemory,
    Text(TextFunction),
    Printf,

    // Integers.
    Bit(BitOperation),
    Absolute,
    /// Stores the wrapped result through its third argument.
    Overflow(ArithmeticOperator),
    /// Takes only the type of its third argument.
    WouldOverflow(ArithmeticOperator),

    // Floats.
    Math(MathFunction),
    Infinity,
    QuietNan,
    SignalingNan,
    IsInClasses(FloatClasses),
    /// The classes are its second argument.
    IsInGivenClasses,
    /// `fpclassify`: the answers for a NaN, an infinity, a normal number, a subnormal one and zero, then the number.
    Classify,
    InfinitySign,
    SignBit,
    /// False if either is a NaN.
    Compare(Comparison),
    IsLessOrGreater,
    IsUnordered,

    // Atomics.
    /// Its last arguments are memory orders.
    Atomic(Atomic),
    /// A `__sync` function, which takes no order and is sequentially consistent.
    Sync(Atomic),
    /// As `Atomic`, with a scope after the orders.
    Scoped(Atomic, ScopeNumbers),
    /// It takes neither an order nor a scope.
    Relaxed(Atomic, Scope),
    /// Its last arguments are an order and a string, which is AMD's name for a scope.
    NamedUpdate(Update),
    Fence(Scope),
    /// It takes an order and a scope.
    ScopedFence(ScopeNumbers),
    /// It takes an order and AMD's name for a scope.
    NamedFence,
    IsLockFree,

    Gpu(GpuOperation),
    /// A call of the intrinsic of LLVM's that is the entry's symbol.
    Intrinsic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The parser has dealt with it.
    Keyword,
    VaStart,
    VaEnd,
    VaCopy,
    IsConstant,
    Choose,
    AddressOf,
    ClassifyType,
    ObjectSize,
    OperatorNew,
    OperatorDelete,
    Source(SourceFact),
    /// A complex number, from its parts.
    Complex,
    /// Clang's, whose indices are constant arguments.
    ShuffleVector,
    /// GCC's, whose indices are a vector.
    Shuffle,
    /// Of each element of a vector.
    SquareRoots,
}

/// What a built-in tells of the place where it stands, or of the call whose default argument it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceFact {
    Line,
    Column,
    File,
    /// The file without its directories.
    FileName,
    Function,
    /// All of them, for `std::source_location`.
    Location,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostOperation {
    FrameAddress,
    ReturnAddress,
    DebugTrap,
    Pause,
    CycleCounter,
}

/// The size of a character follows from the parameters. A third argument limits how many are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextFunction {
    Length,
    Compare(Ending),
    Find(Ending),
    FindLast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// As for `strcmp`.
    Terminator,
    /// As for `memcmp`.
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitOperation {
    /// For zero these two give their second argument, and are undefined if there is none.
    LeadingZeros,
    TrailingZeros,
    /// How many bits repeat the sign.
    RedundantSignBits,
    FirstSet,
    Parity,
    Popcount,
    Reverse,
    SwapBytes,
    RotateLeft,
    RotateRight,
}

bitflags::bitflags! {
    /// The bits are those that `__builtin_isfpclass` takes.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct FloatClasses: u16 {
        const SIGNALING_NAN = 1;
        const QUIET_NAN = 1 << 1;
        const NEGATIVE_INFINITY = 1 << 2;
        const NEGATIVE_NORMAL = 1 << 3;
        const NEGATIVE_SUBNORMAL = 1 << 4;
        const NEGATIVE_ZERO = 1 << 5;
        const POSITIVE_ZERO = 1 << 6;
        const POSITIVE_SUBNORMAL = 1 << 7;
        const POSITIVE_NORMAL = 1 << 8;
        const POSITIVE_INFINITY = 1 << 9;
    }
}

impl FloatClasses {
    pub const NAN: Self = Self::SIGNALING_NAN.union(Self::QUIET_NAN);
    pub const INFINITY: Self = Self::NEGATIVE_INFINITY.union(Self::POSITIVE_INFINITY);
    pub const NORMAL: Self = Self::NEGATIVE_NORMAL.union(Self::POSITIVE_NORMAL);
    pub const SUBNORMAL: Self = Self::NEGATIVE_SUBNORMAL.union(Self::POSITIVE_SUBNORMAL);
    pub const ZERO: Self = Self::NEGATIVE_ZERO.union(Self::POSITIVE_ZERO);
    pub const FINITE: Self = Self::NORMAL.union(Self::SUBNORMAL).union(Self::ZERO);

    /// In the order of the first arguments of `__builtin_fpclassify`.
    pub const CATEGORIES: [Self; 5] = [Self::NAN, Self::INFINITY, Self::NORMAL, Self::SUBNORMAL, Self::ZERO];
}

/// The first argument is the object's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atomic {
    Load(Passing),
    Store(Passing),
    Exchange(Passing),
    /// Takes the address of the expected value, and updates it on failure.
    CompareExchange(Passing),
    /// Takes the expected value itself, and yields the old one.
    CompareAndSwap,
    /// The same, but it yields whether it stored.
    TryCompareAndSwap,
    /// Yields the old value.
    FetchAnd(Update),
    /// Yields the new value.
    AndFetch(Update),
    /// Sets a byte, and yields whether it was set.
    TestAndSet,
    /// Stores zero.
    Clear,
}

/// How an atomic operation takes and gives values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    ByValue,
    /// The generic forms, which work on objects of any size.
    ByAddress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    Add,
    Subtract,
    And,
    Or,
    Xor,
    Nand,
    Minimum,
    Maximum,
    /// These two wrap around between zero and the operand.
    Increment,
    Decrement,
}

/// The threads that a fence orders memory for. An argument, if there is one, is the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// A thread and its signal handlers.
    Thread,
    Block,
    Device,
    System,
}

/// Whose numbers an atomic built-in takes for its scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeNumbers {
    /// `__MEMORY_SCOPE_DEVICE` and its like.
    Clang,
    /// `__HIP_MEMORY_SCOPE_AGENT` and its like. A comparing operation has no argument that makes it weak.
    Hip,
    /// `__OPENCL_MEMORY_SCOPE_DEVICE` and its like. The operations take the arguments of HIP's.
    Opencl,
    /// `__NV_THREAD_SCOPE_DEVICE` and its like.
    Nvidia,
}

/// `chevronc/device_builtins.h` describes these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GpuOperation {
    Barrier,
    BarrierCount,
    BarrierAnd,
    BarrierOr,
    ActiveLanes,
    WarpBarrier,
    Ballot,
    VoteAll,
    VoteAny,
    MatchAny,
    ShuffleIndex,
    ShuffleUp,
    ShuffleDown,
    ShuffleXor,
    Clock,
    /// The size of this block along the axis with this number. At the end of a grid it may be less than `blockDim`.
    BlockSize(u8),
    /// It is relaxed, and its last argument is a scope.
    Atomic(Atomic),
}
