//! The expected sizes and alignments are those of the x86-64 System V ABI.

use super::module;

#[test]
fn sizes_and_alignments() {
    let cases = [
        ("!cir.bool", 1, 1),
        ("!cir.int<s, 128>", 16, 16),
        ("!cir.int<s, 36, bitint>", 8, 8),
        ("!cir.int<u, 100, bitint>", 16, 8),
        ("!cir.long_double<!cir.f80>", 16, 16),
        ("!cir.vector<3 x !cir.float>", 16, 16),
        ("!cir.array<!cir.f16 x 3>", 6, 2),
        ("!cir.struct<{}>", 0, 1),
        ("!cir.struct<{!u8i, !u64i, !u8i}>", 24, 8),
        ("!cir.struct<packed {!u8i, !u64i}>", 9, 1),
        ("!cir.union<{!cir.array<!u8i x 9>, !s32i}, padding = {!cir.array<!u8i x 8>}>", 12, 4),
    ];
    for (spelling, size, align) in cases {
        let module = module(&format!("cir.global external @g : {spelling}"));
        let ty = module.symbols.iter().next().unwrap().1.ty;
        assert_eq!(
            (module.types.size_of(ty), module.types.align_of(ty).bytes()),
            (size, align),
            "{spelling}"
        );
    }
}

#[test]
fn paths_lead_through_arrays_and_records() {
    let module =
        module("cir.global external @g : !cir.array<!cir.struct<{!u8i, !cir.array<!s32i x 3>}> x 4>");
    let ty = module.symbols.iter().next().unwrap().1.ty;
    assert_eq!(module.types.path_offset(ty, &[2, 1, 1]), Some(40));
    assert_eq!(module.types.path_offset(ty, &[0, 2]), None);
}
