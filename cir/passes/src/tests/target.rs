//! What differs from target to target: address spaces, `printf` and pointers to members.

use chevronc_cir::Stage;

use super::{AMDGPU, HOST, NVPTX, SPIRV, Source, assert_has};

const PRINTING: &str = r#"
    cir.global "private" constant cir_private @format = #cir.const_array<"%d%%%s" : !cir.array<!s8i x 6>, trailing_zeros>
      : !cir.array<!s8i x 7>
    cir.global external lang_address_space(offload_local) @tile = #cir.undef : !s32i
    cir.func @kernel(%arg0: !cir.ptr<!s8i>) attributes {cu.kernel} {
      %0 = cir.alloca "x" align(4) : !p
      %1 = cir.get_global @tile : !cir.ptr<!s32i, lang_address_space(offload_local)>
      %2 = cir.cast address_space %1 : !cir.ptr<!s32i, lang_address_space(offload_local)> -> !p
      %3 = cir.load %2 : !p, !s32i
      cir.store %3, %0 : !s32i, !p
      %4 = cir.get_global @format : !cir.ptr<!cir.array<!s8i x 7>>
      %5 = cir.cast array_to_ptrdecay %4 : !cir.ptr<!cir.array<!s8i x 7>> -> !cir.ptr<!s8i>
      %6 = cir.offload.printf(%5, %3, %arg0) : (!cir.ptr<!s8i>, !s32i, !cir.ptr<!s8i>) -> !s32i
      cir.return
    }"#;

#[test]
fn each_target_has_its_own_spaces() {
    for (triple, literal, slot) in [
        (NVPTX, "cir_private @format", "\"x\" align(4) : !cir.ptr<!s32i>"),
        (AMDGPU, "space(4) @format", "\"x\" align(4) : !cir.ptr<!s32i, target_address_space(5)>"),
        (SPIRV, "space(1) @format", "\"x\" align(4) : !cir.ptr<!s32i>"),
    ] {
        let text = Source::device(triple).lower(PRINTING, Stage::Abi);
        assert_has(
            &text,
            &[literal, "target_address_space(3) @tile", "_kernel)", slot, "cir.offload.printf"],
        );
    }
}

#[test]
fn printf_becomes_the_calls_of_each_target() {
    let lower = |triple| Source::device(triple).lower(PRINTING, Stage::Flat);
    assert_has(&lower(NVPTX), &["\"printf_args\"", "cir.call @vprintf("]);
    assert_has(&lower(HOST), &["\"printf_args\"", "cir.call @__chevronc_printf_hip("]);
    for triple in [AMDGPU, SPIRV] {
        let string = "cir.call @__ockl_printf_append_string_n";
        assert_has(&lower(triple), &["@__ockl_printf_begin", string, "@__ockl_printf_append_args", string]);
    }
}

#[test]
fn a_pointer_to_a_data_member_is_an_offset() {
    let aliases = "!T = !cir.struct<\"T\" {data !d, data !s32i}> !M = !cir.data_member<!s32i in !T>";
    let symbols = "
        cir.global external @none = #cir.data_member<null> : !M
        cir.func @member(%arg0: !cir.ptr<!T>) -> !p {
          %0 = cir.const #cir.data_member<1> : !M
          %1 = cir.get_runtime_member %arg0[%0 : !M] : !cir.ptr<!T> -> !p
          cir.return %1 : !p
        }";
    let text = Source::host().with(aliases).lower(symbols, Stage::Abi);
    assert_has(&text, &["@none = #cir.int<-1> : !s64i", "#cir.int<8> : !s64i", "cir.ptr_stride"]);
}
