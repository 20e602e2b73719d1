//! Linkage, attributes, constants and what is said about a whole module.

use chevronc_cir::{Relocation, Structor};

use super::*;
use crate::machine::Machine;

#[test]
fn globals_keep_their_properties() {
    let module = module(
        HOST,
        r#"
        cir.global constant linkonce_odr comdat dso_local unnamed_addr @a = #cir.int<1> : !s32i align(8) section("s")
        cir.global hidden external @b = #cir.bool<true> : !cir.bool {used}
        cir.global "private" external tls_dyn @c : !s64i
        cir.global protected external target_address_space(1) @d = #cir.undef : !s32i
            {compiler_used, cu.externally_initialized = #cir.cu.externally_initialized}
        cir.global "private" extern_weak @e : !s32i"#,
    );
    assert_has(
        &ir(&module),
        &[
            r#"@a = linkonce_odr dso_local unnamed_addr constant i32 1, section "s", comdat, align 8"#,
            "@b = hidden global i8 1\n",
            "@c = external thread_local global i64",
            "@d = protected addrspace(1) externally_initialized global i32 undef",
            "@e = extern_weak global i32",
            r#"@llvm.used = appending global [1 x ptr] [ptr @b], section "llvm.metadata""#,
            "@llvm.compiler.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @d to ptr)]",
        ],
    );
}

#[test]
fn functions_and_calls_keep_their_attributes() {
    let mut module = module(
        HOST,
        r#"
        !rec_S = !cir.struct<"S" {data !s64i, data !s64i, data !s64i}>
        cir.func private @take(!cir.ptr<!rec_S> {llvm.align = 8 : i64, llvm.byval = !rec_S}, !cir.bool {llvm.zeroext})
        cir.func no_inline comdat weak_odr dso_local @f(%arg0: !cir.ptr<!rec_S> {llvm.noundef}) attributes {nothrow} {
          %0 = cir.const #cir.bool<true> : !cir.bool
          cir.call @take(%arg0, %0) : (!cir.ptr<!rec_S> {llvm.byval = !rec_S}, !cir.bool {llvm.zeroext}) -> ()
          cir.return
        }"#,
    );
    module.target.relocation = Relocation::Pie;
    module.constructors.push(Structor { function: module.symbols.find("f").unwrap(), priority: 101 });
    assert_has(
        &ir(&module),
        &[
            "declare void @take(ptr byval(%struct.S) align 8, i1 zeroext)",
            "define weak_odr dso_local void @f(ptr noundef %0) #0 comdat {",
            "call void @take(ptr byval(%struct.S) %0, i1 zeroext true)",
            "attributes #0 = { noinline nounwind }",
            "{ i32 101, ptr @f, ptr null }",
            r#"!{i32 7, !"PIE Level", i32 2}"#,
        ],
    );
}

#[test]
fn constants_take_the_shape_that_they_need() {
    let module = module(
        HOST,
        r#"
        !rec_U = !cir.union<"U" {data !s64i, data !u8i}>
        !rec_S = !cir.struct<"S" {data !s8i, data !rec_U, data !cir.ptr<!void>}>
        cir.global external @s = #cir.const_record<{#cir.int<1> : !s8i, #cir.const_record<{#cir.int<2> : !u8i}> : !rec_U,
            #cir.global_offset<@sparse, 12> : !cir.ptr<!void>}> : !rec_S
        cir.global external @sparse = #cir.const_array<[#cir.int<-4> : !s32i], trailing_zeros> : !cir.array<!s32i x 5000000000>
        cir.global external @short = #cir.const_array<[#cir.int<4> : !s32i], trailing_zeros> : !cir.array<!s32i x 3>
        cir.global external @text = #cir.const_array<"ok" : !cir.array<!s8i x 2>, trailing_zeros> : !cir.array<!s8i x 3>
        cir.global external @own = #cir.global_view<@own> : !s64i
        cir.global external @odd = #cir.int<-2> : !cir.int<s, 36, bitint>
        cir.global external @long = #cir.fp<1.5> : !cir.long_double<!cir.f80>"#,
    );
    assert_has(
        &ir(&module),
        &[
            "<{ i8 1, [7 x i8] zeroinitializer, <{ i8, [7 x i8] }> <{ i8 2, [7 x i8] zeroinitializer }>, \
         ptr getelementptr (i8, ptr @sparse, i64 12) }>, align 8",
            "<{ [1 x i32] [i32 -4], [4999999999 x i32] zeroinitializer }>, align 4",
            "@short = global [3 x i32] [i32 4, i32 0, i32 0]",
            r#"@text = global [3 x i8] c"ok\00""#,
            "@own = global i64 ptrtoint (ptr @own to i64)",
            "@odd = global i64 -2",
            "@long = global x86_fp80 0xK3FFFC000000000000000",
        ],
    );
}

#[test]
fn records_keep_the_hosts_layout_on_every_target() {
    let text = r#"
        !rec_S = !cir.struct<"S" {data !s8i, data !cir.int<s, 128>}>
        cir.func @second(%arg0: !cir.ptr<!rec_S>) -> !cir.ptr<!cir.int<s, 128>> {
          %0 = cir.get_member %arg0[1] {name = "b"} : !cir.ptr<!rec_S> -> !cir.ptr<!cir.int<s, 128>>
          cir.return %0 : !cir.ptr<!cir.int<s, 128>>
        }"#;
    for triple in [HOST, NVIDIA, AMD] {
        let optimized = emit(&module(triple, text), Format::Text, Optimization::O1).unwrap();
        assert_has(&optimized, &["i8, ptr %0, i64 16"]);
    }
}

#[test]
fn a_unions_type_has_no_gaps_for_a_copy_to_skip() {
    let module = module(
        HOST,
        r#"
        !rec_S = !cir.struct<"S" {data !s8i, data !s64i}>
        !rec_U = !cir.union<"U" {data !rec_S, data !cir.array<!u8i x 16>}>
        cir.global "private" external @u : !rec_U"#,
    );
    assert_has(&ir(&module), &["%union.U = type { [2 x i64] }"]);
}

#[test]
fn the_stated_data_layouts_are_llvms() {
    let _started = crate::startup::new_context();
    for triple in [HOST, NVIDIA, AMD] {
        let machine = Machine::new(&Target::new(triple), Optimization::O0).unwrap();
        let llvms = machine.target_machine().unwrap().get_target_data().get_data_layout();
        assert_eq!(llvms.as_str().to_str(), Ok(machine.data_layout()));
    }
}

#[test]
fn each_format_is_what_its_name_says() {
    let module = module(HOST, "\ncir.func @f() { cir.return }");
    let bytes = |format| compile(&module, &Options::new(format, Optimization::O2)).unwrap();
    assert!(bytes(Format::Bitcode).starts_with(b"BC\xC0\xDE"));
    assert!(bytes(Format::Object).starts_with(b"\x7FELF"));
    assert_has(&String::from_utf8(bytes(Format::Assembly)).unwrap(), &["f:", "retq"]);
}
