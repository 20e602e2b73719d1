//! The `__nvvm_*` built-ins, each of which is an instruction of PTX.

use super::{Devices, Row, Vendor, row};
use crate::builtins::Atomic::{CompareAndSwap, Exchange, FetchAnd};
use crate::builtins::prototype::*;
use crate::builtins::{Atomic, Builtin, GpuOperation, Passing, Scope, Update};

pub(super) const VENDOR: Vendor = Vendor {
    prefix: "__nvvm_",
    namespace: "nvvm",
    devices: Devices::Nvidia(0),
    sections: &[
        REGISTERS,
        INTEGERS,
        FLOATS,
        CONVERSIONS,
        SMALL_FLOATS,
        WARPS,
        SYNCHRONIZATION,
        SPACES,
        ATOMICS,
    ],
};

const REGISTERS: &[Row] = &[
    row("read_ptx_sreg_{tid,ntid,ctaid,nctaid}_{x,y,z,w}", INT, &[]),
    row("read_ptx_sreg_{laneid,warpid,nwarpid,warpsize,smid,nsmid,gridid,clock}", INT, &[]),
    row("read_ptx_sreg_lanemask_{eq,le,lt,ge,gt}", INT, &[]),
    row("read_ptx_sreg_{clock64,globaltimer}", LONG_LONG, &[]),
    row("read_ptx_sreg_{clusterid,nclusterid,cluster_ctaid,cluster_nctaid}_{x,y,z,w}", INT, &[]).since(90),
    row("read_ptx_sreg_cluster_{ctarank,nctarank}", INT, &[]).since(90),
    row("is_explicit_cluster", BOOL, &[]).calls("nvvm.is_explicit_cluster").since(90),
];

const INTEGERS: &[Row] = &[
    row("{mulhi,mul24}_i", INT, &[INT, INT]),
    row("{mulhi,mul24}_ui", U32, &[U32, U32]),
    row("mulhi_ll", LONG_LONG, &[LONG_LONG, LONG_LONG]),
    row("mulhi_ull", UNSIGNED_LONG_LONG, &[UNSIGNED_LONG_LONG, UNSIGNED_LONG_LONG]),
    row("sad_i", INT, &[INT, INT, INT]),
    row("sad_ui prmt", U32, &[U32, U32, U32]),
    row("fns", U32, &[U32, U32, INT]),
];

const FLOATS: &[Row] = &[
    row("{add,mul,div}_{rn,rz,rm,rp}{,_ftz}_f div_approx{,_ftz}_f", FLOAT, &[FLOAT, FLOAT]),
    row("{add,mul,div}_{rn,rz,rm,rp}_d {fmin,fmax}_d", DOUBLE, &[DOUBLE, DOUBLE]),
    row("fma_{rn,rz,rm,rp}{,_ftz}_f", FLOAT, &[FLOAT, FLOAT, FLOAT]),
    row("fma_{rn,rz,rm,rp}_d", DOUBLE, &[DOUBLE, DOUBLE, DOUBLE]),
    row("{rcp,sqrt}_{rn,rz,rm,rp}{,_ftz}_f {floor,ceil,round,trunc,saturate}{,_ftz}_f", FLOAT, &[FLOAT]),
    row("{rcp,sqrt}_{rn,rz,rm,rp}_d {floor,ceil,round,trunc,saturate}_d", DOUBLE, &[DOUBLE]),
    row("{sqrt,rsqrt,lg2,sin,cos}_approx{,_ftz}_f rcp_approx_ftz_f", FLOAT, &[FLOAT]),
    row("rsqrt_approx{,_ftz}_d rcp_approx_ftz_d", DOUBLE, &[DOUBLE]),
    row("{fmin,fmax}{,_ftz}_f", FLOAT, &[FLOAT, FLOAT]),
    row("{fmin,fmax}{,_ftz}_nan_f", FLOAT, &[FLOAT, FLOAT]).since(80),
    row("ex2_approx_f", FLOAT, &[FLOAT]).calls("nvvm.ex2.approx"),
    row("ex2_approx_ftz_f", FLOAT, &[FLOAT]).calls("nvvm.ex2.approx.ftz"),
    row("fabs_f", FLOAT, &[FLOAT]).calls("nvvm.fabs"),
    row("fabs_ftz_f", FLOAT, &[FLOAT]).calls("nvvm.fabs.ftz"),
    row("fabs_d", DOUBLE, &[DOUBLE]).calls("fabs"),
];

const CONVERSIONS: &[Row] = &[
    row("d2f_{rn,rz,rm,rp}{,_ftz}", FLOAT, &[DOUBLE]),
    row("f2i_{rn,rz,rm,rp}{,_ftz}", INT, &[FLOAT]),
    row("f2ui_{rn,rz,rm,rp}{,_ftz}", U32, &[FLOAT]),
    row("f2ll_{rn,rz,rm,rp}{,_ftz}", LONG_LONG, &[FLOAT]),
    row("f2ull_{rn,rz,rm,rp}{,_ftz}", UNSIGNED_LONG_LONG, &[FLOAT]),
    row("d2i_{rn,rz,rm,rp,lo,hi}", INT, &[DOUBLE]),
    row("d2ui_{rn,rz,rm,rp}", U32, &[DOUBLE]),
    row("d2ll_{rn,rz,rm,rp}", LONG_LONG, &[DOUBLE]),
    row("d2ull_{rn,rz,rm,rp}", UNSIGNED_LONG_LONG, &[DOUBLE]),
    row("i2f_{rn,rz,rm,rp}", FLOAT, &[INT]),
    row("ui2f_{rn,rz,rm,rp}", FLOAT, &[U32]),
    row("ll2f_{rn,rz,rm,rp}", FLOAT, &[LONG_LONG]),
    row("ull2f_{rn,rz,rm,rp}", FLOAT, &[UNSIGNED_LONG_LONG]),
    row("i2d_{rn,rz,rm,rp}", DOUBLE, &[INT]),
    row("ui2d_{rn,rz,rm,rp}", DOUBLE, &[U32]),
    row("ll2d_{rn,rz,rm,rp}", DOUBLE, &[LONG_LONG]),
    row("ull2d_{rn,rz,rm,rp}", DOUBLE, &[UNSIGNED_LONG_LONG]),
    row("lohi_i2d", DOUBLE, &[INT, INT]),
    row("f2tf32_rna", INT, &[FLOAT]).since(80),
];

const SMALL_FLOATS: &[Row] = &[
    row("f2h_rn{,_ftz}", U16, &[FLOAT]),
    row("f2bf16_{rn,rz}{,_relu}", BFLOAT, &[FLOAT]).since(80),
    row("ff2bf16x2_{rn,rz}{,_relu}", BFLOAT_PAIR, &[FLOAT, FLOAT]).since(80),
    row("ff2f16x2_{rn,rz}{,_relu}", HALF_PAIR, &[FLOAT, FLOAT]).since(80),
    row("fma_rn{,_ftz}{,_sat}_f16", HALF, &[HALF, HALF, HALF]).since(53),
    row("fma_rn{,_ftz}{,_sat}_f16x2", HALF_PAIR, &[HALF_PAIR, HALF_PAIR, HALF_PAIR]).since(53),
    row("fma_rn{,_ftz}_relu_f16", HALF, &[HALF, HALF, HALF]).since(80),
    row("fma_rn{,_ftz}_relu_f16x2", HALF_PAIR, &[HALF_PAIR, HALF_PAIR, HALF_PAIR]).since(80),
    row("fma_rn{,_relu}_bf16", BFLOAT, &[BFLOAT, BFLOAT, BFLOAT]).since(80),
    row("fma_rn{,_relu}_bf16x2", BFLOAT_PAIR, &[BFLOAT_PAIR, BFLOAT_PAIR, BFLOAT_PAIR]).since(80),
    row("{fmin,fmax}{,_ftz}{,_nan}_f16", HALF, &[HALF, HALF]).since(80),
    row("{fmin,fmax}{,_ftz}{,_nan}_f16x2", HALF_PAIR, &[HALF_PAIR, HALF_PAIR]).since(80),
    row("{fmin,fmax}{,_nan}_bf16", BFLOAT, &[BFLOAT, BFLOAT]).since(80),
    row("{fmin,fmax}{,_nan}_bf16x2", BFLOAT_PAIR, &[BFLOAT_PAIR, BFLOAT_PAIR]).since(80),
    row("ex2_approx_f16", HALF, &[HALF]).calls("nvvm.ex2.approx").since(75),
    row("ex2_approx_f16x2", HALF_PAIR, &[HALF_PAIR]).calls("nvvm.ex2.approx").since(75),
];

const WARPS: &[Row] = &[
    row("activemask", U32, &[]),
    row("shfl_sync_{up,down,bfly,idx}_i32", INT, &[U32, INT, INT, INT]),
    row("shfl_sync_{up,down,bfly,idx}_f32", FLOAT, &[U32, FLOAT, INT, INT]),
    row("vote_{all,any,uni}_sync", BOOL, &[U32, BOOL]),
    row("vote_ballot_sync", U32, &[U32, BOOL]),
    row("match_any_sync_i32", U32, &[U32, U32]).since(70),
    row("match_any_sync_i64", U32, &[U32, LONG]).since(70),
    row("redux_sync_{add,min,max,and,or,xor}", INT, &[INT, INT]).since(80),
    row("redux_sync_{umin,umax}", U32, &[U32, INT]).since(80),
];

const SYNCHRONIZATION: &[Row] = &[
    row("bar0_popc", INT, &[INT]).means(Builtin::Gpu(GpuOperation::BarrierCount)),
    row("bar0_and", INT, &[INT]).means(Builtin::Gpu(GpuOperation::BarrierAnd)),
    row("bar0_or", INT, &[INT]).means(Builtin::Gpu(GpuOperation::BarrierOr)),
    row("bar_sync", VOID, &[INT]).calls("nvvm.barrier.cta.sync.aligned.all"),
    row("barrier_sync", VOID, &[U32]).calls("nvvm.barrier.cta.sync.all"),
    row("barrier_sync_cnt", VOID, &[U32, U32]).calls("nvvm.barrier.cta.sync.count"),
    row("bar_warp_sync", VOID, &[U32]),
    row("membar_{cta,gl,sys} exit", VOID, &[]),
    row("nanosleep", VOID, &[U32]).since(70),
    row("barrier_cluster_{arrive,arrive_relaxed,wait} fence_sc_cluster", VOID, &[]).since(90),
    row("cp_async_{commit_group,wait_all}", VOID, &[]).since(80),
    row("cp_async_wait_group", VOID, &[LITERAL]).since(80),
];

const SPACES: &[Row] = &[
    row("isspacep_{const,global,local,shared}", BOOL, &[CONST_MEMORY]),
    row("isspacep_shared_cluster", BOOL, &[CONST_MEMORY]).since(90),
    row("mapa", MEMORY, &[MEMORY, INT]).since(90),
    row("getctarank", INT, &[MEMORY]).since(90),
];

const fn atomic(names: &'static str, atomic: Atomic, parameters: &'static [CType]) -> Row {
    row(names, parameters[1], parameters).means(Builtin::Relaxed(atomic, Scope::Device))
}

const INT_UPDATE: &[CType] = &[CType::Pointer(&CType::Volatile(&INT)), INT];
const UNSIGNED_UPDATE: &[CType] = &[CType::Pointer(&CType::Volatile(&U32)), U32];
const LONG_LONG_UPDATE: &[CType] = &[CType::Pointer(&CType::Volatile(&LONG_LONG)), LONG_LONG];

const ATOMICS: &[Row] = &[
    atomic("atom_add_gen_i", FetchAnd(Update::Add), INT_UPDATE),
    atomic("atom_sub_gen_i", FetchAnd(Update::Subtract), INT_UPDATE),
    atomic("atom_min_gen_i", FetchAnd(Update::Minimum), INT_UPDATE),
    atomic("atom_max_gen_i", FetchAnd(Update::Maximum), INT_UPDATE),
    atomic("atom_and_gen_i", FetchAnd(Update::And), INT_UPDATE),
    atomic("atom_or_gen_i", FetchAnd(Update::Or), INT_UPDATE),
    atomic("atom_xor_gen_i", FetchAnd(Update::Xor), INT_UPDATE),
    atomic("atom_xchg_gen_i", Exchange(Passing::ByValue), INT_UPDATE),
    atomic("atom_cas_gen_i", CompareAndSwap, &[CType::Pointer(&CType::Volatile(&INT)), INT, INT]),
    atomic("atom_min_gen_ui", FetchAnd(Update::Minimum), UNSIGNED_UPDATE),
    atomic("atom_max_gen_ui", FetchAnd(Update::Maximum), UNSIGNED_UPDATE),
    atomic("atom_inc_gen_ui", FetchAnd(Update::Increment), UNSIGNED_UPDATE),
    atomic("atom_dec_gen_ui", FetchAnd(Update::Decrement), UNSIGNED_UPDATE),
    atomic("atom_add_gen_ll", FetchAnd(Update::Add), LONG_LONG_UPDATE),
    atomic("atom_xchg_gen_ll", Exchange(Passing::ByValue), LONG_LONG_UPDATE),
    atomic(
        "atom_cas_gen_ll",
        CompareAndSwap,
        &[CType::Pointer(&CType::Volatile(&LONG_LONG)), LONG_LONG, LONG_LONG],
    ),
    atomic("atom_add_gen_f", FetchAnd(Update::Add), &[CType::Pointer(&CType::Volatile(&FLOAT)), FLOAT]),
    atomic("atom_add_gen_d", FetchAnd(Update::Add), &[CType::Pointer(&CType::Volatile(&DOUBLE)), DOUBLE]),
];
