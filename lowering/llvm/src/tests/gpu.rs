//! The target-neutral GPU operations, taken all the way to each target's assembly.

use super::*;

/// Stores each result, so that nothing is optimised away.
fn kernel(triple: &str, cpu: &str, operations: &[(&str, &str)]) -> Module {
    let convention = match triple {
        NVIDIA => "ptx_kernel",
        _ if triple.starts_with("spirv") => "spir_kernel",
        _ => "amdgpu_kernel",
    };
    let mut text = format!(
        "\ncir.func @k(%out: !cir.ptr<!u32i>, %mask: !u64i, %real: !cir.double) cc({convention}) attributes {{convergent}} {{
           %id = cir.gpu.thread_id x : !u32i
           %odd = cir.cast int_to_bool %id : !u32i -> !cir.bool\n"
    );
    for (index, (operation, ty)) in operations.iter().enumerate() {
        text += &match *ty {
            "" => format!("{operation}\n"),
            _ => format!(
                "%r{index} = {operation} {ty}
                 %p{index} = cir.cast bitcast %out : !cir.ptr<!u32i> -> !cir.ptr<{ty}>
                 cir.store volatile %r{index}, %p{index} : {ty}, !cir.ptr<{ty}>\n"
            ),
        };
    }
    let mut module = module(triple, &(text + "cir.return }"));
    module.target.cpu = Some(cpu.to_owned()).filter(|cpu| !cpu.is_empty());
    module
}

const MATCH: (&str, &str) = ("cir.gpu.match any %mask, %id : (!u64i, !u32i) ->", "!u64i");
const EVERYTHING: &[(&str, &str)] = &[
    ("cir.gpu.block_id y :", "!u32i"),
    ("cir.gpu.block_dim z :", "!u32i"),
    ("cir.gpu.grid_dim x :", "!u32i"),
    ("cir.gpu.warp_size :", "!u32i"),
    ("cir.gpu.lane_id :", "!u32i"),
    ("cir.gpu.active_mask :", "!u64i"),
    ("cir.gpu.clock :", "!u64i"),
    ("cir.gpu.barrier", ""),
    ("cir.gpu.barrier_reduce count %odd : (!cir.bool) ->", "!u32i"),
    ("cir.gpu.barrier_reduce and %odd : (!cir.bool) ->", "!cir.bool"),
    ("cir.gpu.barrier_reduce or %odd : (!cir.bool) ->", "!cir.bool"),
    ("cir.gpu.warp_sync %mask : (!u64i) -> ()", ""),
    ("cir.gpu.shuffle index %mask, %id, %id, %id : (!u64i, !u32i, !u32i, !u32i) ->", "!u32i"),
    ("cir.gpu.shuffle up %mask, %mask, %id, %id : (!u64i, !u64i, !u32i, !u32i) ->", "!u64i"),
    ("cir.gpu.shuffle down %mask, %real, %id, %id : (!u64i, !cir.double, !u32i, !u32i) ->", "!cir.double"),
    ("cir.gpu.shuffle xor %mask, %id, %id, %id : (!u64i, !u32i, !u32i, !u32i) ->", "!u32i"),
    ("cir.gpu.vote all %mask, %odd : (!u64i, !cir.bool) ->", "!cir.bool"),
    ("cir.gpu.vote any %mask, %odd : (!u64i, !cir.bool) ->", "!cir.bool"),
    ("cir.gpu.vote ballot %mask, %odd : (!u64i, !cir.bool) ->", "!u64i"),
    MATCH,
    ("cir.gpu.match all %mask, %mask : (!u64i, !u64i) ->", "!u64i"),
    ("cir.atomic.fetch uinc_wrap relaxed syncscope(device) %out, %id : (!cir.ptr<!u32i>, !u32i) ->", "!u32i"),
    ("cir.atomic.xchg seq_cst syncscope(workgroup) %out, %id : (!cir.ptr<!u32i>, !u32i) ->", "!u32i"),
    ("cir.atomic.fence syncscope(device) seq_cst", ""),
];

#[test]
fn every_operation_reaches_ptx() {
    for optimization in [Optimization::O0, Optimization::O3] {
        let ptx = emit(&kernel(NVIDIA, "sm_70", EVERYTHING), Format::Assembly, optimization).unwrap();
        assert_has(
            &ptx,
            &[
                ".entry k",
                "%tid.x",
                "%ctaid.y",
                "%ntid.z",
                "%nctaid.x",
                "%laneid",
                "activemask",
                "%clock64",
                "bar.sync",
                "bar.red.popc",
                "bar.red.and",
                "bar.red.or",
                "bar.warp.sync",
                "shfl.sync.idx",
                "shfl.sync.up",
                "shfl.sync.down",
                "shfl.sync.bfly",
                "vote.sync.all",
                "vote.sync.any",
                "vote.sync.ballot",
                "match.any.sync.b32",
                "match.all.sync.b64",
                ".inc.u32",
                "fence.sc.cta",
                "fence.sc.gpu",
            ],
        );
    }
}

#[test]
fn every_operation_reaches_amd_assembly_at_both_wavefront_sizes() {
    for (cpu, optimization) in [("gfx90a", Optimization::O0), ("gfx1100", Optimization::O3)] {
        let assembly = emit(&kernel(AMD, cpu, EVERYTHING), Format::Assembly, optimization).unwrap();
        assert_has(
            &assembly,
            &[".amdhsa_kernel k", "s_barrier", "ds_bpermute_b32", "ds_add_u32", "atomic_inc"],
        );
    }
}

#[test]
fn amds_newer_triple_names_the_processor() {
    assert_has(
        &ir(&kernel("amdgpu9.0a-amd-amdhsa", "", EVERYTHING)),
        &[
            r#"target triple = "amdgcn-amd-amdhsa""#,
            r#""target-cpu"="gfx90a""#,
            r#"fence syncscope("agent") seq_cst"#,
            r#"!"amdhsa_code_object_version", i32 600"#,
        ],
    );
}

#[test]
fn amds_spirv_has_ir_but_no_machine_code() {
    let module = kernel("spirv64-amd-amdhsa", "", EVERYTHING);
    assert_has(&ir(&module), &["spir_kernel void @k", "addrspace(4)"]);
    let module = kernel("spirv64-amd-amdhsa", "", &[]);
    assert_has(
        &emit(&module, Format::Object, Optimization::O0).unwrap_err().message,
        &["only CIR and LLVM IR"],
    );
}

#[test]
fn what_a_target_lacks_is_an_error_at_its_line() {
    let first_operation_line = ALIASES.lines().count() as u32 + 4;
    for (triple, cpu, operation, message) in [
        (NVIDIA, "sm_60", MATCH, "matching across a warp needs sm_70 or later"),
        (
            "spirv64-unknown-unknown",
            "",
            ("cir.gpu.clock :", "!u64i"),
            "reading the clock is not supported on spirv64",
        ),
    ] {
        let error = emit(&kernel(triple, cpu, &[operation]), Format::Text, Optimization::O0).unwrap_err();
        assert_eq!((error.message.as_str(), error.location.line), (message, first_operation_line));
    }
}

#[test]
fn an_error_in_the_code_generator_comes_back_as_a_value() {
    let module = module(
        AMD,
        r#"
        cir.global internal target_address_space(3) @big = #cir.undef : !cir.array<!u8i x 100000>
        cir.func @k() cc(amdgpu_kernel) {
          %0 = cir.get_global @big : !cir.ptr<!u8i, target_address_space(3)>
          %1 = cir.load volatile %0 : !cir.ptr<!u8i, target_address_space(3)>, !u8i
          cir.return
        }"#,
    );
    assert_has(
        &emit(&module, Format::Object, Optimization::O0).unwrap_err().message,
        &["local memory (100000)"],
    );
}
