//! The expected signatures are those that clang 22 gives the same types.

use chevronc_cir::Stage;

use super::{AMDGPU, HOST, NVPTX, SPIRV, Source, assert_has};

/// The lowered signature of a declaration, in which `!T` has this definition.
fn signature(triple: &str, definition: &str, source: &str) -> String {
    let alias = format!("!T = {definition}");
    let side = if triple == HOST { Source::host() } else { Source::device(triple) };
    let text = side.with(&alias).lower(&format!("cir.func private @f{source}"), Stage::Abi);
    let (_, rest) = text.split_once("@f").expect("the function is printed");
    rest.lines().next().unwrap_or_default().replace("!cir.", "").replace("llvm.", "")
}

fn record(members: &str) -> String {
    format!("!cir.struct<\"T\" {members}>")
}

#[test]
fn x86_64_splits_a_small_record_into_eightbytes() {
    for (members, expected) in [
        ("{data !u32i, data !u32i, data !u32i}", "(!u64i, !u32i)"),
        ("{data !f, data !f, data !f}", "(vector<2 x float>, float)"),
        ("{data !f, data !s32i, data !d}", "(!u64i, double)"),
        ("{data !cir.array<!s8i x 3>}", "(int<u, 24>)"),
        ("{data !s8i, data !p}", "(!s8i, ptr<!s32i>)"),
        ("{data !f, pad !u32i, data !f, pad !u32i}", "(double, float)"),
        ("{pad !u8i}", "()"),
        ("{bitfield !u8i, pad !cir.array<!u8i x 3>}", "(!u32i)"),
        ("packed {data !s8i, bitfield !s16i}", "(int<u, 24>)"),
    ] {
        assert_eq!(signature(HOST, &record(members), "(!T)"), expected, "{members}");
    }
    assert_eq!(signature(HOST, "!cir.union<\"T\" {data !d, data !s8i}>", "(!T)"), "(!u64i)");
}

#[test]
fn x86_64_passes_other_records_in_memory() {
    for (members, align) in
        [("{data !cir.array<!s32i x 5>}", 8), ("packed {data !s8i, data !s32i}", 8), ("{data !ld}", 16)]
    {
        let expected = format!("(ptr<!rec_T> {{align = {align} : i64, byval = !rec_T, noundef}})");
        assert_eq!(signature(HOST, &record(members), "(!T)"), expected);
    }
    assert_eq!(signature(HOST, &record("{data !ld}"), "() -> !T"), "() -> long_double<f80>");
    assert_eq!(
        signature(HOST, &record("{data !cir.array<!d x 3>}"), "(!s8i) -> !T"),
        "(ptr<!rec_T> {align = 8 : i64, sret = !rec_T, noalias}, !s8i {signext})"
    );
}

#[test]
fn x86_64_never_splits_a_record_between_registers_and_the_stack() {
    let lowered = signature(HOST, &record("{data !s64i, data !s64i}"), "(!T, !T, !s32i, !T, !s32i)");
    assert_has(&lowered, &["(!s64i, !s64i, !s64i, !s64i, !s32i, ptr<!rec_T> {", "}, !s32i)"]);
}

#[test]
fn gpus_have_rules_for_kernels_and_for_functions() {
    let three = record("{data !s32i, data !s32i, data !s32i}");
    let kernel = "(!T, !p, !s8i) attributes {cu.kernel}";
    assert_has(&signature(NVPTX, &three, kernel), &["byval", "ptr<!s32i>, !s8i {signext}) cc(ptx_kernel)"]);
    assert_has(
        &signature(AMDGPU, &three, kernel),
        &["target_address_space(4)> {", "byref", "target_address_space(1)>, !s8i) cc(amdgpu_kernel)"],
    );
    assert_eq!(signature(AMDGPU, &three, "(!T) -> !T"), "(!s32i, !s32i, !s32i) -> !rec_T");
    assert_eq!(signature(AMDGPU, &record("{data !f, data !f}"), "(!T)"), "(array<!u32i x 2>)");
    assert_has(
        &signature(AMDGPU, &three, "(!T, !T, !T, !T, !T, !T)"),
        &["target_address_space(5)> {", "byref"],
    );
}

const FORWARD: &str = r#"
    cir.func private @touch(!cir.ptr<!T>)
    cir.func @forward(%arg0: !T, %arg1: !cir.ptr<!cir.func<(!T) -> !T>>) -> !T {
      %0 = cir.alloca "x" align(4) init : !cir.ptr<!T>
      cir.store %arg0, %0 : !T, !cir.ptr<!T>
      %1 = cir.load %0 : !cir.ptr<!T>, !T
      cir.call @touch(%0) : (!cir.ptr<!T>) -> ()
      %2 = cir.call %arg1(%1) : (!cir.ptr<!cir.func<(!T) -> !T>>, !T) -> !T
      cir.return %2 : !T
    }"#;

#[test]
fn an_argument_is_the_value_at_its_load() {
    let alias = format!("!T = {}", record("{data !cir.array<!s32i x 9>}"));
    let text = Source::host().with(&alias).lower(FORWARD, Stage::Abi);
    assert_has(
        &text,
        &["cir.copy %arg1", "cir.call @touch(%arg1)", "cir.call %", "to %arg0", "cir.return\n"],
    );
    assert!(!text.contains("cir.load"), "{text}");
}

#[test]
fn bodies_follow_every_convention() {
    for length in [0, 1, 3, 7, 11, 16, 40, 100] {
        let alias = format!("!T = {}", record(&format!("{{data !cir.array<!s8i x {length}>}}")));
        for side in [Source::host(), Source::device(NVPTX), Source::device(AMDGPU), Source::device(SPIRV)] {
            assert_has(&side.with(&alias).lower(FORWARD, Stage::Flat), &["@forward", "cir.call %"]);
        }
    }
}
