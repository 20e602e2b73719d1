//! The `__builtin_amdgcn_*` built-ins. For other devices, `chevronc/device/amdgcn.h` defines the common ones.

use super::{Devices, Row, Vendor, row};
use crate::builtins::prototype::*;
use crate::builtins::{Builtin, GpuOperation, Update};

pub(super) const VENDOR: Vendor = Vendor {
    prefix: "__builtin_amdgcn_",
    namespace: "amdgcn",
    devices: Devices::Amd(&[]),
    sections: &[POSITION, SCHEDULING, LANES, INTEGERS, FLOATS, DOT_PRODUCTS, MATRICES, MEMORY_ACCESS],
};

const BEFORE_RDNA_3: &[&str] = &["gfx8", "gfx9", "gfx10"];
const RDNA: &[&str] = &["gfx10", "gfx11", "gfx12"];
const FROM_RDNA_3: &[&str] = &["gfx11", "gfx12"];
const CDNA: &[&str] = &["gfx908", "gfx90a", "gfx94", "gfx95", "gfx9-4"];
const FROM_CDNA_2: &[&str] = &["gfx90a", "gfx94", "gfx95", "gfx9-4"];
const WITH_SIGNED_DOTS: &[&str] = &["gfx906", "gfx908", "gfx90a", "gfx94", "gfx95", "gfx9-4", "gfx103"];
const WITH_DOTS: &[&str] =
    &["gfx906", "gfx908", "gfx90a", "gfx94", "gfx95", "gfx9-4", "gfx103", "gfx11", "gfx120"];

const POSITION: &[Row] = &[
    row("{workitem,workgroup}_id_{x,y,z} wavefrontsize groupstaticsize", U32, &[]),
    row("workgroup_size_x", U16, &[]).means(Builtin::Gpu(GpuOperation::BlockSize(0))),
    row("workgroup_size_y", U16, &[]).means(Builtin::Gpu(GpuOperation::BlockSize(1))),
    row("workgroup_size_z", U16, &[]).means(Builtin::Gpu(GpuOperation::BlockSize(2))),
    row("s_getreg", U32, &[LITERAL]),
    row("s_{memtime,memrealtime}", U64, &[]).on(BEFORE_RDNA_3),
    row("s_sendmsg_rtnl", U64, &[LITERAL]).calls("amdgcn.s.sendmsg.rtn").on(FROM_RDNA_3),
];

const SCHEDULING: &[Row] = &[
    row("s_barrier wave_barrier endpgm", VOID, &[]),
    row("s_sleep sched_barrier iglp_opt s_{inc,dec}perflevel", VOID, &[LITERAL]),
    row("s_waitcnt", VOID, &[LITERAL]),
    row("s_setprio", VOID, &[CType::Literal(&SHORT)]),
    row("s_monitor_sleep", VOID, &[CType::Literal(&SHORT)]).on(&["gfx125"]),
    row("sched_group_barrier", VOID, &[LITERAL, LITERAL, LITERAL]),
];

const LANES: &[Row] = &[
    row("read_exec", U64, &[]).means(Builtin::Gpu(GpuOperation::ActiveLanes)),
    row("read_exec_lo", U32, &[]).means(Builtin::Gpu(GpuOperation::ActiveLanes)),
    row("ballot_w32", U32, &[BOOL]).calls("amdgcn.ballot").on(RDNA),
    row("ballot_w64", U64, &[BOOL]).calls("amdgcn.ballot"),
    row("uicmp", U64, &[U32, U32, LITERAL]).calls("amdgcn.icmp"),
    row("sicmp", U64, &[INT, INT, LITERAL]).calls("amdgcn.icmp"),
    row("mbcnt_{lo,hi}", U32, &[U32, U32]),
    row("readfirstlane", INT, &[INT]),
    row("readlane ds_permute ds_bpermute", INT, &[INT, INT]),
    row("ds_swizzle", INT, &[INT, LITERAL]),
    row("mov_dpp", INT, &[INT, LITERAL, LITERAL, LITERAL, FLAG]),
    row("update_dpp", INT, &[INT, INT, LITERAL, LITERAL, LITERAL, FLAG]),
    row("permlane16 permlanex16", U32, &[U32, U32, U32, U32, FLAG, FLAG]).on(RDNA),
    row("permlane64", U32, &[U32]).on(FROM_RDNA_3),
];

const INTEGERS: &[Row] = &[
    row("{u,s}bfe perm alignbyte lerp sad_{u8,hi_u8,u16} msad_u8", U32, &[U32, U32, U32]),
    row("alignbit", U32, &[U32, U32, U32]).calls("fshr"),
];

const FLOATS: &[Row] = &[
    row("rcp rsq sqrt fract frexp_mant", DOUBLE, &[DOUBLE]),
    row("rcpf", FLOAT, &[FLOAT]).calls("amdgcn.rcp"),
    row("rsqf", FLOAT, &[FLOAT]).calls("amdgcn.rsq"),
    row("sqrtf", FLOAT, &[FLOAT]).calls("amdgcn.sqrt"),
    row("sinf", FLOAT, &[FLOAT]).calls("amdgcn.sin"),
    row("cosf", FLOAT, &[FLOAT]).calls("amdgcn.cos"),
    row("logf", FLOAT, &[FLOAT]).calls("amdgcn.log"),
    row("exp2f", FLOAT, &[FLOAT]).calls("amdgcn.exp2"),
    row("fractf", FLOAT, &[FLOAT]).calls("amdgcn.fract"),
    row("frexp_mantf", FLOAT, &[FLOAT]).calls("amdgcn.frexp.mant"),
    row("frexp_exp", INT, &[DOUBLE]),
    row("frexp_expf", INT, &[FLOAT]).calls("amdgcn.frexp.exp"),
    row("ldexp", DOUBLE, &[DOUBLE, INT]).calls("ldexp"),
    row("ldexpf", FLOAT, &[FLOAT, INT]).calls("ldexp"),
    row("class", BOOL, &[DOUBLE, INT]),
    row("classf", BOOL, &[FLOAT, INT]).calls("amdgcn.class"),
    row("fmed3f", FLOAT, &[FLOAT, FLOAT, FLOAT]).calls("amdgcn.fmed3"),
    row("div_fixup", DOUBLE, &[DOUBLE, DOUBLE, DOUBLE]),
    row("div_fixupf", FLOAT, &[FLOAT, FLOAT, FLOAT]).calls("amdgcn.div.fixup"),
    row("div_fmas", DOUBLE, &[DOUBLE, DOUBLE, DOUBLE, BOOL]),
    row("div_fmasf", FLOAT, &[FLOAT, FLOAT, FLOAT, BOOL]).calls("amdgcn.div.fmas"),
    row("rcph", HALF, &[HALF]).calls("amdgcn.rcp"),
    row("rsqh", HALF, &[HALF]).calls("amdgcn.rsq"),
    row("sqrth", HALF, &[HALF]).calls("amdgcn.sqrt"),
    row("cvt_pkrtz", HALF_PAIR, &[FLOAT, FLOAT]),
];

const DOT_PRODUCTS: &[Row] = &[
    row("sdot{4,8}", INT, &[INT, INT, INT, FLAG]).on(WITH_SIGNED_DOTS),
    row("udot{4,8}", U32, &[U32, U32, U32, FLAG]).on(WITH_DOTS),
    row("sudot{4,8}", INT, &[FLAG, INT, FLAG, INT, INT, FLAG]).on(&["gfx11", "gfx120"]),
    row("fdot2", FLOAT, &[HALF_PAIR, HALF_PAIR, FLOAT, FLAG]).on(WITH_DOTS),
];

const HALVES_4: CType = CType::Vector(&HALF, 4);
const FLOATS_4: CType = CType::Vector(&FLOAT, 4);
const FLOATS_16: CType = CType::Vector(&FLOAT, 16);
const DOUBLES_4: CType = CType::Vector(&DOUBLE, 4);

const fn matrix(name: &'static str, parameters: &'static [CType]) -> Row {
    row(name, parameters[2], parameters).on(CDNA)
}

const MATRICES: &[Row] = &[
    matrix("mfma_f32_16x16x4f32", &[FLOAT, FLOAT, FLOATS_4, LITERAL, LITERAL, LITERAL]),
    matrix("mfma_f32_32x32x2f32", &[FLOAT, FLOAT, FLOATS_16, LITERAL, LITERAL, LITERAL]),
    matrix("mfma_f32_16x16x16f16", &[HALVES_4, HALVES_4, FLOATS_4, LITERAL, LITERAL, LITERAL]),
    matrix("mfma_f32_32x32x8f16", &[HALVES_4, HALVES_4, FLOATS_16, LITERAL, LITERAL, LITERAL]),
    matrix("mfma_f64_16x16x4f64", &[DOUBLE, DOUBLE, DOUBLES_4, LITERAL, LITERAL, LITERAL]).on(FROM_CDNA_2),
];

const WORD: CType = CType::Pointer(&CType::Volatile(&U32));
const LONG_WORD: CType = CType::Pointer(&CType::Volatile(&U64));
const INCREMENT: Builtin = Builtin::NamedUpdate(Update::Increment);
const DECREMENT: Builtin = Builtin::NamedUpdate(Update::Decrement);
/// The back end knows this name, which LLVM has retired, for an `atomicrmw` that may ignore subnormals.
const HARDWARE_ADD: &str = "amdgcn.flat.atomic.fadd";

const MEMORY_ACCESS: &[Row] = &[
    row("is_{shared,private}", BOOL, &[CONST_MEMORY]),
    row("fence", VOID, &[LITERAL, CONST_TEXT]).means(Builtin::NamedFence),
    row("atomic_inc32", U32, &[WORD, U32, LITERAL, CONST_TEXT]).means(INCREMENT),
    row("atomic_dec32", U32, &[WORD, U32, LITERAL, CONST_TEXT]).means(DECREMENT),
    row("atomic_inc64", U64, &[LONG_WORD, U64, LITERAL, CONST_TEXT]).means(INCREMENT),
    row("atomic_dec64", U64, &[LONG_WORD, U64, LITERAL, CONST_TEXT]).means(DECREMENT),
    row("{flat,global,ds}_atomic_fadd_f32", FLOAT, &[CType::Pointer(&FLOAT), FLOAT]).calls(HARDWARE_ADD),
    row("{flat,global,ds}_atomic_fadd_f64", DOUBLE, &[CType::Pointer(&DOUBLE), DOUBLE]).calls(HARDWARE_ADD),
];
