//! The table of built-ins.
//!
//! A row has one or more names. One that lacks a prefix of its own gets `__builtin_`. A row may stand for a family,
//! whose members put their suffix in place of the `*`: `clz*` over [`UNSIGNED`] is `clz`, `clzl` and `clzll`.

use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::Atomic::*;
use super::BitOperation::*;
use super::Builtin::{self, *};
use super::Passing::{ByAddress, ByValue};
use super::prototype::*;
use super::{
    Ending, Entry, FloatClasses, Form, GpuOperation, HostOperation, MathFunction, PREFIX, Scope,
    ScopeNumbers, SourceFact, TextFunction, Typing, Update,
};
use crate::ast::ArithmeticOperator::{Add, Multiply, Subtract};
use crate::ast::Comparison;

/// Each member's suffix, and the type that it has for `T`.
type Family = &'static [(&'static str, CType)];

const ALONE: Family = &[("", VOID)];
const REAL: Family = &[("f", FLOAT), ("", DOUBLE), ("l", LONG_DOUBLE)];
const REAL_OR_HALF: Family = &[("f16", HALF), ("f", FLOAT), ("", DOUBLE), ("l", LONG_DOUBLE)];
const FLOAT_OR_LONG: Family = &[("f", FLOAT), ("l", LONG_DOUBLE)];
const SIGNED: Family = &[("", INT), ("l", LONG), ("ll", LONG_LONG)];
const UNSIGNED: Family = &[("", U32), ("l", U64), ("ll", UNSIGNED_LONG_LONG)];
const UNSIGNED_OR_SHORT: Family = &[("s", U16), ("", U32), ("l", U64), ("ll", UNSIGNED_LONG_LONG)];
const BY_WIDTH: Family = &[("8", U8), ("16", U16), ("32", U32), ("64", U64)];
const SEVERAL_BYTES: Family = &[("16", U16), ("32", U32), ("64", U64), ("128", U128)];
/// The suffix says nothing that the arguments do not.
const SIZED: Family = &[("", VOID), ("_1", VOID), ("_2", VOID), ("_4", VOID), ("_8", VOID), ("_16", VOID)];

const FORMS: &[Row] = &[
    Row::new(
        "convertvector offsetof types_compatible_p va_arg",
        Builtin::Form(Form::Keyword),
        Typing::Keyword,
    ),
    form("va_start c23_va_start", Form::VaStart),
    form("va_end", Form::VaEnd),
    form("va_copy", Form::VaCopy),
    form("constant_p", Form::IsConstant).folds(),
    form("choose_expr", Form::Choose).folds(),
    form("addressof", Form::AddressOf).folds(),
    form("classify_type", Form::ClassifyType).folds(),
    form("object_size dynamic_object_size", Form::ObjectSize).folds(),
    form("operator_new", Form::OperatorNew),
    form("operator_delete", Form::OperatorDelete),
    form("complex", Form::Complex).folds(),
    form("shufflevector", Form::ShuffleVector),
    form("shuffle", Form::Shuffle),
    form("elementwise_sqrt", Form::SquareRoots),
    form("LINE", Form::Source(SourceFact::Line)).folds(),
    form("COLUMN", Form::Source(SourceFact::Column)).folds(),
    form("FILE", Form::Source(SourceFact::File)).folds(),
    form("FILE_NAME", Form::Source(SourceFact::FileName)).folds(),
    form("FUNCTION", Form::Source(SourceFact::Function)).folds(),
    form("source_location", Form::Source(SourceFact::Location)).folds(),
];

const CONTROL: &[Row] = &[
    typed("expect", Expect, LONG, &[LONG, LONG]).folds(),
    typed("expect_with_probability", Expect, LONG, &[LONG, LONG, DOUBLE]).folds(),
    typed("unpredictable", Identity, LONG, &[LONG]).folds(),
    typed("assume", Assume, VOID, &[BOOL]).folds(),
    typed("assume_aligned", Identity, MEMORY, &[CONST_MEMORY, SIZE]).variadic().folds(),
    generic("launder", Identity).folds(),
    typed("prefetch", Prefetch, VOID, &[ANY_MEMORY]).variadic(),
    typed("__builtin___clear_cache", Nothing, VOID, &[MEMORY, MEMORY]),
    typed("trap", Trap, VOID, &[]).never_returns(),
    typed("unreachable", Unreachable, VOID, &[]).never_returns(),
    typed("is_constant_evaluated", IsConstantEvaluated, BOOL, &[]).folds(),
    typed("frame_address", Host(HostOperation::FrameAddress), MEMORY, &[U32]).host_only(),
    typed("return_address", Host(HostOperation::ReturnAddress), MEMORY, &[U32]).host_only(),
    typed("extract_return_addr frob_return_addr", Identity, MEMORY, &[MEMORY]),
    typed("debugtrap", Host(HostOperation::DebugTrap), VOID, &[]).host_only(),
    typed("ia32_pause", Host(HostOperation::Pause), VOID, &[]).host_only(),
    typed("readcyclecounter ia32_rdtsc", Host(HostOperation::CycleCounter), UNSIGNED_LONG_LONG, &[])
        .host_only(),
    typed("alloca", Alloca, MEMORY, &[SIZE]),
];

const INTEGERS: &[Row] = &[
    typed("clz*", Bit(LeadingZeros), INT, &[T]).over(UNSIGNED_OR_SHORT).folds(),
    typed("ctz*", Bit(TrailingZeros), INT, &[T]).over(UNSIGNED_OR_SHORT).folds(),
    typed("popcount*", Bit(Popcount), INT, &[T]).over(UNSIGNED).folds(),
    typed("parity*", Bit(Parity), INT, &[T]).over(UNSIGNED).folds(),
    typed("ffs*", Bit(FirstSet), INT, &[T]).over(SIGNED).folds(),
    typed("clrsb*", Bit(RedundantSignBits), INT, &[T]).over(SIGNED).folds(),
    generic("clzg", Bit(LeadingZeros)).folds(),
    generic("ctzg", Bit(TrailingZeros)).folds(),
    generic("popcountg", Bit(Popcount)).folds(),
    typed("bswap*", Bit(SwapBytes), T, &[T]).over(SEVERAL_BYTES).folds(),
    typed("bitreverse*", Bit(Reverse), T, &[T]).over(BY_WIDTH).folds(),
    typed("rotateleft*", Bit(RotateLeft), T, &[T, T]).over(BY_WIDTH).folds(),
    typed("rotateright*", Bit(RotateRight), T, &[T, T]).over(BY_WIDTH).folds(),
    library("*abs", Absolute, T, &[T]).over(SIGNED).folds(),
    generic("add_overflow", Overflow(Add)).folds(),
    generic("sub_overflow", Overflow(Subtract)).folds(),
    generic("mul_overflow", Overflow(Multiply)).folds(),
    generic("add_overflow_p", WouldOverflow(Add)).folds(),
    generic("sub_overflow_p", WouldOverflow(Subtract)).folds(),
    generic("mul_overflow_p", WouldOverflow(Multiply)).folds(),
    typed("sadd*_overflow", Overflow(Add), BOOL, &[T, T, T_POINTER]).over(SIGNED).folds(),
    typed("ssub*_overflow", Overflow(Subtract), BOOL, &[T, T, T_POINTER]).over(SIGNED).folds(),
    typed("smul*_overflow", Overflow(Multiply), BOOL, &[T, T, T_POINTER]).over(SIGNED).folds(),
    typed("uadd*_overflow", Overflow(Add), BOOL, &[T, T, T_POINTER]).over(UNSIGNED).folds(),
    typed("usub*_overflow", Overflow(Subtract), BOOL, &[T, T, T_POINTER]).over(UNSIGNED).folds(),
    typed("umul*_overflow", Overflow(Multiply), BOOL, &[T, T, T_POINTER]).over(UNSIGNED).folds(),
];

/// [`MathFunction`] lists the math library.
const FLOATS: &[Row] = &[
    typed("inf* huge_val*", Infinity, T, &[]).over(REAL_OR_HALF).folds(),
    library("nan*", QuietNan, T, &[CONST_TEXT]).over(REAL_OR_HALF).folds(),
    library("nans*", SignalingNan, T, &[CONST_TEXT]).over(REAL_OR_HALF).folds(),
    // It promises no particular rounding.
    library("powi*", Math(MathFunction::Pow), T, &[T, T]).over(REAL).calls("pow*").folds(),
    generic("isnan", IsInClasses(FloatClasses::NAN)).folds(),
    generic("isinf", IsInClasses(FloatClasses::INFINITY)).folds(),
    generic("isfinite", IsInClasses(FloatClasses::FINITE)).folds(),
    generic("isnormal", IsInClasses(FloatClasses::NORMAL)).folds(),
    generic("issubnormal", IsInClasses(FloatClasses::SUBNORMAL)).folds(),
    generic("iszero", IsInClasses(FloatClasses::ZERO)).folds(),
    generic("issignaling", IsInClasses(FloatClasses::SIGNALING_NAN)).folds(),
    generic("isfpclass", IsInGivenClasses).folds(),
    generic("fpclassify", Classify).folds(),
    generic("isinf_sign", InfinitySign).folds(),
    generic("signbit", SignBit).folds(),
    typed("isnan*", IsInClasses(FloatClasses::NAN), INT, &[T]).over(FLOAT_OR_LONG).folds(),
    typed("isinf*", IsInClasses(FloatClasses::INFINITY), INT, &[T]).over(FLOAT_OR_LONG).folds(),
    typed("finite*", IsInClasses(FloatClasses::FINITE), INT, &[T]).over(REAL).folds(),
    typed("signbit*", SignBit, INT, &[T]).over(FLOAT_OR_LONG).folds(),
    generic("isless", Compare(Comparison::Less)).folds(),
    generic("islessequal", Compare(Comparison::LessEqual)).folds(),
    generic("isgreater", Compare(Comparison::Greater)).folds(),
    generic("isgreaterequal", Compare(Comparison::GreaterEqual)).folds(),
    generic("islessgreater", IsLessOrGreater).folds(),
    generic("isunordered", IsUnordered).folds(),
];

const COMPLEX: &[Row] = &[
    host("cabs* carg* creal* cimag*", T, &[COMPLEX_T]).over(REAL),
    host("conj* cproj* csqrt* cexp* clog* clog10*", COMPLEX_T, &[COMPLEX_T]).over(REAL),
    host("csin* ccos* ctan* casin* cacos* catan*", COMPLEX_T, &[COMPLEX_T]).over(REAL),
    host("csinh* ccosh* ctanh* casinh* cacosh* catanh*", COMPLEX_T, &[COMPLEX_T]).over(REAL),
    host("cpow*", COMPLEX_T, &[COMPLEX_T, COMPLEX_T]).over(REAL),
];

const LENGTH: Builtin = Text(TextFunction::Length);
const COMPARE_TEXT: Builtin = Text(TextFunction::Compare(Ending::Terminator));
const COMPARE_MEMORY: Builtin = Text(TextFunction::Compare(Ending::Count));
const FIND_IN_TEXT: Builtin = Text(TextFunction::Find(Ending::Terminator));
const FIND_IN_MEMORY: Builtin = Text(TextFunction::Find(Ending::Count));

const STRINGS: &[Row] = &[
    library("memcpy", CopyMemory, MEMORY, &[MEMORY, CONST_MEMORY, SIZE]),
    typed("memcpy_inline", CopyMemory, VOID, &[MEMORY, CONST_MEMORY, SIZE]),
    library("memmove", MoveMemory, MEMORY, &[MEMORY, CONST_MEMORY, SIZE]),
    library("memset", SetMemory, MEMORY, &[MEMORY, INT, SIZE]),
    library("memcmp", COMPARE_MEMORY, INT, &[CONST_MEMORY, CONST_MEMORY, SIZE]).folds(),
    library("bcmp", COMPARE_MEMORY, INT, &[CONST_MEMORY, CONST_MEMORY, SIZE]).calls("memcmp").folds(),
    library("memchr", FIND_IN_MEMORY, MEMORY, &[CONST_MEMORY, INT, SIZE]).folds(),
    library("char_memchr", FIND_IN_MEMORY, TEXT, &[CONST_TEXT, INT, SIZE]).calls("memchr").folds(),
    library("strlen", LENGTH, SIZE, &[CONST_TEXT]).folds(),
    library("strcmp", COMPARE_TEXT, INT, &[CONST_TEXT, CONST_TEXT]).folds(),
    library("strncmp", COMPARE_TEXT, INT, &[CONST_TEXT, CONST_TEXT, SIZE]).folds().host_only(),
    library("strchr index", FIND_IN_TEXT, TEXT, &[CONST_TEXT, INT]).folds().host_only(),
    library("strrchr rindex", Text(TextFunction::FindLast), TEXT, &[CONST_TEXT, INT]).folds().host_only(),
    library("wcslen", LENGTH, SIZE, &[CONST_WIDE_TEXT]).folds().host_only(),
    library("wcscmp", COMPARE_TEXT, INT, &[CONST_WIDE_TEXT, CONST_WIDE_TEXT]).folds().host_only(),
    library("wcsncmp", COMPARE_TEXT, INT, &[CONST_WIDE_TEXT, CONST_WIDE_TEXT, SIZE]).folds().host_only(),
    library("wmemcmp", COMPARE_MEMORY, INT, &[CONST_WIDE_TEXT, CONST_WIDE_TEXT, SIZE]).folds().host_only(),
    library("wcschr", FIND_IN_TEXT, WIDE_TEXT, &[CONST_WIDE_TEXT, WIDE]).folds().host_only(),
    library("wmemchr", FIND_IN_MEMORY, WIDE_TEXT, &[CONST_WIDE_TEXT, WIDE, SIZE]).folds().host_only(),
    host("wmemcpy wmemmove", WIDE_TEXT, &[WIDE_TEXT, CONST_WIDE_TEXT, SIZE]),
    host("mempcpy", MEMORY, &[MEMORY, CONST_MEMORY, SIZE]),
    host("bzero", VOID, &[MEMORY, SIZE]),
    host("bcopy", VOID, &[CONST_MEMORY, MEMORY, SIZE]),
    host("strcpy stpcpy strcat", TEXT, &[TEXT, CONST_TEXT]),
    host("strncpy stpncpy strncat", TEXT, &[TEXT, CONST_TEXT, SIZE]),
    host("strpbrk strstr", TEXT, &[CONST_TEXT, CONST_TEXT]),
    host("strspn strcspn", SIZE, &[CONST_TEXT, CONST_TEXT]),
    host("strnlen", SIZE, &[CONST_TEXT, SIZE]),
    host("strcasecmp", INT, &[CONST_TEXT, CONST_TEXT]),
    host("strncasecmp", INT, &[CONST_TEXT, CONST_TEXT, SIZE]),
    host("strdup", TEXT, &[CONST_TEXT]),
    host("strndup", TEXT, &[CONST_TEXT, SIZE]),
];

const C_LIBRARY: &[Row] = &[
    library("abort", Abort, VOID, &[]).never_returns(),
    host("exit _Exit _exit", VOID, &[INT]).never_returns(),
    library("malloc", Library, MEMORY, &[SIZE]),
    library("free", Library, VOID, &[MEMORY]),
    host("calloc aligned_alloc", MEMORY, &[SIZE, SIZE]),
    host("realloc", MEMORY, &[MEMORY, SIZE]),
    host("isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace", INT, &[INT]),
    host("isupper isxdigit tolower toupper putchar", INT, &[INT]),
    library("printf", Printf, INT, &[CONST_TEXT]).variadic(),
    host("scanf", INT, &[CONST_TEXT]).variadic(),
    host("fprintf fscanf", INT, &[STREAM, CONST_TEXT]).variadic(),
    host("sprintf", INT, &[TEXT, CONST_TEXT]).variadic(),
    host("snprintf", INT, &[TEXT, SIZE, CONST_TEXT]).variadic(),
    host("sscanf", INT, &[CONST_TEXT, CONST_TEXT]).variadic(),
    host("vprintf", INT, &[CONST_TEXT, VA_LIST]),
    host("vfprintf", INT, &[STREAM, CONST_TEXT, VA_LIST]),
    host("vsprintf", INT, &[TEXT, CONST_TEXT, VA_LIST]),
    host("vsnprintf", INT, &[TEXT, SIZE, CONST_TEXT, VA_LIST]),
    host("puts", INT, &[CONST_TEXT]),
    host("fputs", INT, &[CONST_TEXT, STREAM]),
    host("fputc putc", INT, &[INT, STREAM]),
    host("fwrite", SIZE, &[CONST_MEMORY, SIZE, SIZE, STREAM]),
    host("fclose", INT, &[STREAM]),
];

/// What glibc's headers call under `_FORTIFY_SOURCE`.
const CHECKED: &[Row] = &[
    host("__builtin___memcpy_chk __builtin___memmove_chk", MEMORY, &[MEMORY, CONST_MEMORY, SIZE, SIZE]),
    host("__builtin___mempcpy_chk", MEMORY, &[MEMORY, CONST_MEMORY, SIZE, SIZE]),
    host("__builtin___memset_chk", MEMORY, &[MEMORY, INT, SIZE, SIZE]),
    host("__builtin___strcpy_chk __builtin___stpcpy_chk", TEXT, &[TEXT, CONST_TEXT, SIZE]),
    host("__builtin___strcat_chk", TEXT, &[TEXT, CONST_TEXT, SIZE]),
    host("__builtin___strncpy_chk __builtin___stpncpy_chk", TEXT, &[TEXT, CONST_TEXT, SIZE, SIZE]),
    host("__builtin___strncat_chk", TEXT, &[TEXT, CONST_TEXT, SIZE, SIZE]),
    host("__builtin___printf_chk", INT, &[INT, CONST_TEXT]).variadic(),
    host("__builtin___fprintf_chk", INT, &[STREAM, INT, CONST_TEXT]).variadic(),
    host("__builtin___sprintf_chk", INT, &[TEXT, INT, SIZE, CONST_TEXT]).variadic(),
    host("__builtin___snprintf_chk", INT, &[TEXT, SIZE, INT, SIZE, CONST_TEXT]).variadic(),
    host("__builtin___vprintf_chk", INT, &[INT, CONST_TEXT, VA_LIST]),
    host("__builtin___vfprintf_chk", INT, &[STREAM, INT, CONST_TEXT, VA_LIST]),
    host("__builtin___vsprintf_chk", INT, &[TEXT, INT, SIZE, CONST_TEXT, VA_LIST]),
    host("__builtin___vsnprintf_chk", INT, &[TEXT, SIZE, INT, SIZE, CONST_TEXT, VA_LIST]),
];

const ATOMICS: &[Row] = &[
    generic("__atomic_load_n", Atomic(Load(ByValue))),
    generic("__atomic_load", Atomic(Load(ByAddress))),
    generic("__atomic_store_n", Atomic(Store(ByValue))),
    generic("__atomic_store", Atomic(Store(ByAddress))),
    generic("__atomic_exchange_n", Atomic(Exchange(ByValue))),
    generic("__atomic_exchange", Atomic(Exchange(ByAddress))),
    generic("__atomic_compare_exchange_n", Atomic(CompareExchange(ByValue))),
    generic("__atomic_compare_exchange", Atomic(CompareExchange(ByAddress))),
    generic("__atomic_fetch_add", Atomic(FetchAnd(Update::Add))),
    generic("__atomic_fetch_sub", Atomic(FetchAnd(Update::Subtract))),
    generic("__atomic_fetch_and", Atomic(FetchAnd(Update::And))),
    generic("__atomic_fetch_or", Atomic(FetchAnd(Update::Or))),
    generic("__atomic_fetch_xor", Atomic(FetchAnd(Update::Xor))),
    generic("__atomic_fetch_nand", Atomic(FetchAnd(Update::Nand))),
    generic("__atomic_fetch_min", Atomic(FetchAnd(Update::Minimum))),
    generic("__atomic_fetch_max", Atomic(FetchAnd(Update::Maximum))),
    generic("__atomic_add_fetch", Atomic(AndFetch(Update::Add))),
    generic("__atomic_sub_fetch", Atomic(AndFetch(Update::Subtract))),
    generic("__atomic_and_fetch", Atomic(AndFetch(Update::And))),
    generic("__atomic_or_fetch", Atomic(AndFetch(Update::Or))),
    generic("__atomic_xor_fetch", Atomic(AndFetch(Update::Xor))),
    generic("__atomic_nand_fetch", Atomic(AndFetch(Update::Nand))),
    generic("__atomic_min_fetch", Atomic(AndFetch(Update::Minimum))),
    generic("__atomic_max_fetch", Atomic(AndFetch(Update::Maximum))),
    typed("__atomic_test_and_set", Atomic(TestAndSet), BOOL, &[VOLATILE_MEMORY, INT]),
    typed("__atomic_clear", Atomic(Clear), VOID, &[VOLATILE_MEMORY, INT]),
    typed("__atomic_thread_fence", Fence(Scope::System), VOID, &[INT]),
    typed("__atomic_signal_fence", Fence(Scope::Thread), VOID, &[INT]),
    typed("__atomic_always_lock_free __atomic_is_lock_free", IsLockFree, BOOL, &[SIZE, ANY_MEMORY]).folds(),
    generic("__sync_fetch_and_add*", Sync(FetchAnd(Update::Add))).over(SIZED),
    generic("__sync_fetch_and_sub*", Sync(FetchAnd(Update::Subtract))).over(SIZED),
    generic("__sync_fetch_and_and*", Sync(FetchAnd(Update::And))).over(SIZED),
    generic("__sync_fetch_and_or*", Sync(FetchAnd(Update::Or))).over(SIZED),
    generic("__sync_fetch_and_xor*", Sync(FetchAnd(Update::Xor))).over(SIZED),
    generic("__sync_fetch_and_nand*", Sync(FetchAnd(Update::Nand))).over(SIZED),
    generic("__sync_add_and_fetch*", Sync(AndFetch(Update::Add))).over(SIZED),
    generic("__sync_sub_and_fetch*", Sync(AndFetch(Update::Subtract))).over(SIZED),
    generic("__sync_and_and_fetch*", Sync(AndFetch(Update::And))).over(SIZED),
    generic("__sync_or_and_fetch*", Sync(AndFetch(Update::Or))).over(SIZED),
    generic("__sync_xor_and_fetch*", Sync(AndFetch(Update::Xor))).over(SIZED),
    generic("__sync_nand_and_fetch*", Sync(AndFetch(Update::Nand))).over(SIZED),
    generic("__sync_val_compare_and_swap*", Sync(CompareAndSwap)).over(SIZED),
    generic("__sync_bool_compare_and_swap*", Sync(TryCompareAndSwap)).over(SIZED),
    generic("__sync_lock_test_and_set* __sync_swap*", Sync(Exchange(ByValue))).over(SIZED),
    generic("__sync_lock_release*", Sync(Clear)).over(SIZED),
    typed("__sync_synchronize", Fence(Scope::System), VOID, &[]),
];

/// The `__atomic` functions that clang and nvcc also have with a scope, under a prefix of their own.
const SCOPED_PREFIXES: [(&str, ScopeNumbers); 2] =
    [("__scoped_", ScopeNumbers::Clang), ("__nv_", ScopeNumbers::Nvidia)];

const SCOPED_ATOMICS: &[Row] = &[
    typed("__scoped_atomic_thread_fence", ScopedFence(ScopeNumbers::Clang), VOID, &[INT, INT]),
    typed("__nv_atomic_thread_fence", ScopedFence(ScopeNumbers::Nvidia), VOID, &[INT, INT]),
    nvidia_update("__nv_atomic_add", Update::Add),
    nvidia_update("__nv_atomic_sub", Update::Subtract),
    nvidia_update("__nv_atomic_and", Update::And),
    nvidia_update("__nv_atomic_or", Update::Or),
    nvidia_update("__nv_atomic_xor", Update::Xor),
    nvidia_update("__nv_atomic_min", Update::Minimum),
    nvidia_update("__nv_atomic_max", Update::Maximum),
    hip_atomic("__hip_atomic_load", Load(ByValue)),
    hip_atomic("__hip_atomic_store", Store(ByValue)),
    hip_atomic("__hip_atomic_exchange", Exchange(ByValue)),
    hip_atomic(
        "__hip_atomic_compare_exchange_strong __hip_atomic_compare_exchange_weak",
        CompareExchange(ByValue),
    ),
    hip_atomic("__hip_atomic_fetch_add", FetchAnd(Update::Add)),
    hip_atomic("__hip_atomic_fetch_sub", FetchAnd(Update::Subtract)),
    hip_atomic("__hip_atomic_fetch_and", FetchAnd(Update::And)),
    hip_atomic("__hip_atomic_fetch_or", FetchAnd(Update::Or)),
    hip_atomic("__hip_atomic_fetch_xor", FetchAnd(Update::Xor)),
    hip_atomic("__hip_atomic_fetch_min", FetchAnd(Update::Minimum)),
    hip_atomic("__hip_atomic_fetch_max", FetchAnd(Update::Maximum)),
    opencl_atomic("__opencl_atomic_load", Load(ByValue)),
    opencl_atomic("__opencl_atomic_store", Store(ByValue)),
    opencl_atomic("__opencl_atomic_exchange", Exchange(ByValue)),
    opencl_atomic(
        "__opencl_atomic_compare_exchange_strong __opencl_atomic_compare_exchange_weak",
        CompareExchange(ByValue),
    ),
    opencl_atomic("__opencl_atomic_fetch_add", FetchAnd(Update::Add)),
    opencl_atomic("__opencl_atomic_fetch_sub", FetchAnd(Update::Subtract)),
    opencl_atomic("__opencl_atomic_fetch_and", FetchAnd(Update::And)),
    opencl_atomic("__opencl_atomic_fetch_or", FetchAnd(Update::Or)),
    opencl_atomic("__opencl_atomic_fetch_xor", FetchAnd(Update::Xor)),
    opencl_atomic("__opencl_atomic_fetch_min", FetchAnd(Update::Minimum)),
    opencl_atomic("__opencl_atomic_fetch_max", FetchAnd(Update::Maximum)),
];

const GPU: &[Row] = &[
    declared("printf", Printf),
    declared("clock64", Gpu(GpuOperation::Clock)),
    declared("__syncthreads", Gpu(GpuOperation::Barrier)),
    declared("__syncthreads_count", Gpu(GpuOperation::BarrierCount)),
    declared("__syncthreads_and", Gpu(GpuOperation::BarrierAnd)),
    declared("__syncthreads_or", Gpu(GpuOperation::BarrierOr)),
    declared("__threadfence_block", Fence(Scope::Block)),
    declared("__threadfence", Fence(Scope::Device)),
    declared("__threadfence_system", Fence(Scope::System)),
    declared("__chevronc_active_lanes", Gpu(GpuOperation::ActiveLanes)),
    declared("__chevronc_warp_barrier", Gpu(GpuOperation::WarpBarrier)),
    declared("__chevronc_vote_ballot", Gpu(GpuOperation::Ballot)),
    declared("__chevronc_vote_all", Gpu(GpuOperation::VoteAll)),
    declared("__chevronc_vote_any", Gpu(GpuOperation::VoteAny)),
    declared("__chevronc_match_any", Gpu(GpuOperation::MatchAny)),
    declared("__chevronc_shuffle_index", Gpu(GpuOperation::ShuffleIndex)),
    declared("__chevronc_shuffle_up", Gpu(GpuOperation::ShuffleUp)),
    declared("__chevronc_shuffle_down", Gpu(GpuOperation::ShuffleDown)),
    declared("__chevronc_shuffle_xor", Gpu(GpuOperation::ShuffleXor)),
    gpu_atomic("__chevronc_atomic_exchange", Exchange(ByValue)),
    gpu_atomic("__chevronc_atomic_compare_exchange", CompareAndSwap),
    gpu_atomic("__chevronc_atomic_add", FetchAnd(Update::Add)),
    gpu_atomic("__chevronc_atomic_sub", FetchAnd(Update::Subtract)),
    gpu_atomic("__chevronc_atomic_min", FetchAnd(Update::Minimum)),
    gpu_atomic("__chevronc_atomic_max", FetchAnd(Update::Maximum)),
    gpu_atomic("__chevronc_atomic_and", FetchAnd(Update::And)),
    gpu_atomic("__chevronc_atomic_or", FetchAnd(Update::Or)),
    gpu_atomic("__chevronc_atomic_xor", FetchAnd(Update::Xor)),
    gpu_atomic("__chevronc_atomic_increment", FetchAnd(Update::Increment)),
    gpu_atomic("__chevronc_atomic_decrement", FetchAnd(Update::Decrement)),
];

#[derive(Clone, Copy)]
struct Row {
    names: &'static str,
    builtin: Builtin,
    typing: Typing,
    family: Family,
    symbol: Symbol,
    folds: bool,
    is_host_only: bool,
    never_returns: bool,
}

#[derive(Clone, Copy)]
enum Symbol {
    None,
    /// The built-in's name without its prefix.
    Own,
    Other(&'static str),
}

const fn typed(names: &'static str, builtin: Builtin, result: CType, parameters: &'static [CType]) -> Row {
    Row::new(
        names,
        builtin,
        Typing::Fixed(Prototype { result, parameters, is_variadic: false, varying: VOID }),
    )
}

const fn library(names: &'static str, builtin: Builtin, result: CType, parameters: &'static [CType]) -> Row {
    Row { symbol: Symbol::Own, ..typed(names, builtin, result, parameters) }
}

const fn host(names: &'static str, result: CType, parameters: &'static [CType]) -> Row {
    library(names, Library, result, parameters).host_only()
}

const fn generic(names: &'static str, builtin: Builtin) -> Row {
    Row::new(names, builtin, Typing::Generic)
}

const fn form(names: &'static str, form: Form) -> Row {
    generic(names, Builtin::Form(form))
}

const fn declared(name: &'static str, builtin: Builtin) -> Row {
    Row::new(name, builtin, Typing::Declared)
}

const fn gpu_atomic(name: &'static str, atomic: super::Atomic) -> Row {
    declared(name, Gpu(GpuOperation::Atomic(atomic)))
}

const fn hip_atomic(names: &'static str, atomic: super::Atomic) -> Row {
    generic(names, Scoped(atomic, ScopeNumbers::Hip))
}

const fn opencl_atomic(names: &'static str, atomic: super::Atomic) -> Row {
    generic(names, Scoped(atomic, ScopeNumbers::Opencl))
}

const fn nvidia_update(name: &'static str, update: Update) -> Row {
    generic(name, Scoped(FetchAnd(update), ScopeNumbers::Nvidia))
}

impl Row {
    const fn new(names: &'static str, builtin: Builtin, typing: Typing) -> Self {
        Self {
            names,
            builtin,
            typing,
            family: ALONE,
            symbol: Symbol::None,
            folds: false,
            is_host_only: false,
            never_returns: false,
        }
    }

    const fn over(self, family: Family) -> Self {
        Self { family, ..self }
    }

    const fn calls(self, symbol: &'static str) -> Self {
        Self { symbol: Symbol::Other(symbol), ..self }
    }

    const fn folds(self) -> Self {
        Self { folds: true, ..self }
    }

    const fn host_only(self) -> Self {
        Self { is_host_only: true, ..self }
    }

    const fn never_returns(self) -> Self {
        Self { never_returns: true, ..self }
    }

    const fn variadic(mut self) -> Self {
        if let Typing::Fixed(prototype) = &mut self.typing {
            prototype.is_variadic = true;
        }
        self
    }

    /// Adds each member of the family that `pattern` names.
    fn add(&self, pattern: &str, entries: &mut FxHashMap<String, Entry>) {
        let has_prefix = pattern.starts_with("__") || matches!(self.typing, Typing::Declared);
        for &(suffix, varying) in self.family {
            let name = spell(if has_prefix { "" } else { PREFIX }, pattern, suffix);
            let entry = Entry {
                builtin: self.builtin,
                typing: match self.typing {
                    Typing::Fixed(prototype) => Typing::Fixed(Prototype { varying, ..prototype }),
                    other => other,
                },
                symbol: match self.symbol {
                    Symbol::None => None,
                    Symbol::Own => super::library_name(&name).map(str::to_owned),
                    Symbol::Other(pattern) => Some(spell("", pattern, suffix)),
                },
                folds: self.folds,
                // A device has no `long double`.
                is_host_only: self.is_host_only || varying == LONG_DOUBLE && !self.folds_to_literal(),
                devices: None,
                never_returns: self.never_returns,
            };
            let earlier = entries.insert(name, entry);
            debug_assert!(earlier.is_none(), "two rows have the name {pattern}");
        }
    }

    fn folds_to_literal(&self) -> bool {
        matches!(self.builtin, Infinity | QuietNan | SignalingNan)
    }
}

fn spell(prefix: &str, pattern: &str, suffix: &str) -> String {
    let (before, after) = pattern.split_once('*').unwrap_or((pattern, ""));
    [prefix, before, suffix, after].concat()
}

pub(super) fn entries() -> FxHashMap<String, Entry> {
    const ROOM: usize = 896;
    let mut entries = FxHashMap::with_capacity_and_hasher(ROOM, Default::default());
    let sections = [
        FORMS,
        CONTROL,
        INTEGERS,
        FLOATS,
        COMPLEX,
        STRINGS,
        C_LIBRARY,
        CHECKED,
        ATOMICS,
        SCOPED_ATOMICS,
        GPU,
    ];
    for row in sections.into_iter().flatten() {
        for pattern in row.names.split(' ') {
            row.add(pattern, &mut entries);
        }
    }
    for row in ATOMICS {
        if let (Atomic(atomic), Typing::Generic) = (row.builtin, row.typing) {
            for (prefix, numbers) in SCOPED_PREFIXES {
                let name = [prefix, row.names.trim_start_matches('_')].concat();
                Row { builtin: Scoped(atomic, numbers), ..*row }.add(&name, &mut entries);
            }
        }
    }
    for function in MathFunction::iter() {
        let (result, parameters) = function.types();
        let row = library(function.into(), Math(function), result, parameters).over(REAL);
        Row { folds: function.folds(), is_host_only: function.is_host_only(), ..row }
            .add(row.names, &mut entries);
    }
    entries
}
