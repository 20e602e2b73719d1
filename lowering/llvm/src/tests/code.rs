//! The instructions in functions.

use super::*;

#[test]
fn arithmetic_follows_its_types_and_promises() {
    let module = module(
        HOST,
        r#"
        cir.func @f(%arg0: !s32i, %arg1: !u32i, %arg2: !cir.float, %arg3: !cir.ptr<!s64i>) {
          %0 = cir.add nsw %arg0, %arg0 : !s32i
          %1 = cir.div %arg1, %arg1 : !u32i
          %2 = cir.fmul %arg2, %arg2 : !cir.float {fastmath_flags = #cir.fastmath<contract>}
          %3 = cir.cmp ne %2, %2 : !cir.float
          %4 = cir.ptr_stride %arg3, %arg1 : (!cir.ptr<!s64i>, !u32i) -> !cir.ptr<!s64i>
          %5 = cir.ptr_diff %4, %arg3 : !cir.ptr<!s64i> -> !s64i
          %6, %7 = cir.mul.overflow %arg0, %arg0 : !s32i -> !s32i
          %8, %9 = cir.mul.overflow %arg0, %arg0 : !s32i -> !u64i
          cir.return
        }"#,
    );
    assert_has(
        &ir(&module),
        &[
            "add nsw i32 %0, %0",
            "udiv i32 %1, %1",
            "fmul contract float %2, %2",
            "fcmp une float",
            "zext i32 %1 to i64",
            "getelementptr inbounds i64, ptr %3",
            "sdiv exact i64",
            "@llvm.smul.with.overflow.i32(i32 %0, i32 %0)",
            "mul i128",
        ],
    );
}

#[test]
fn blocks_may_come_in_any_order() {
    let module = module(
        HOST,
        r#"
        cir.func @f(%arg0: !s32i) -> !s32i {
          cir.br ^bb2(%arg0 : !s32i)
        ^bb1:
          %2 = cir.alloca "late" align(4) : !cir.ptr<!s32i>
          cir.br ^bb2(%1 : !s32i)
        ^bb2(%0: !s32i):
          %1 = cir.inc %0 : !s32i
          cir.switch.flat %0 : !s32i, ^bb1 [7: ^bb4]
        ^bb3:
          cir.trap
        ^bb4:
          cir.return %1 : !s32i
        }"#,
    );
    let text = ir(&module);
    assert_has(&text, &["{\n  %2 = alloca i32, align 4", "phi i32 [ %0, %1 ], [ %6, %3 ]"]);
    assert!(!text.contains("trap"), "{text}");
    assert_has(&emit(&module, Format::Text, Optimization::O2).unwrap(), &["ret i32 8"]);
}

#[test]
fn bit_fields_touch_only_their_storage() {
    let module = module(
        HOST,
        r#"
        #bfi_b = #cir.bitfield_info<name = "b", storage_type = !cir.int<u, 24>, size = 3, offset = 5, is_signed = true>
        cir.func @f(%arg0: !cir.ptr<!cir.int<u, 24>>) -> !s32i {
          %0 = cir.const #cir.int<13> : !s32i
          %1 = cir.set_bitfield align(1) (#bfi_b, %arg0 : !cir.ptr<!cir.int<u, 24>>, %0 : !s32i) -> !s32i
          %2 = cir.get_bitfield align(1) (#bfi_b, %arg0 : !cir.ptr<!cir.int<u, 24>>) -> !s32i
          %3 = cir.add %1, %2 : !s32i
          cir.return %3 : !s32i
        }"#,
    );
    assert_has(&emit(&module, Format::Text, Optimization::O2).unwrap(), &["store i24", "ret i32 -6"]);
}

#[test]
fn large_constants_are_copied_and_not_stored() {
    let module = module(
        HOST,
        r#"
        cir.func @f(%arg0: !cir.ptr<!cir.array<!s32i x 99>>) {
          %0 = cir.const #cir.zero : !cir.array<!s32i x 99>
          cir.store %0, %arg0 : !cir.array<!s32i x 99>, !cir.ptr<!cir.array<!s32i x 99>>
          %1 = cir.const #cir.const_array<[#cir.int<1> : !s32i], trailing_zeros> : !cir.array<!s32i x 99>
          cir.store %1, %arg0 : !cir.array<!s32i x 99>, !cir.ptr<!cir.array<!s32i x 99>>
          cir.return
        }"#,
    );
    assert_has(
        &ir(&module),
        &["(ptr align 4 %0, i8 0, i64 396,", "(ptr align 4 %0, ptr align 4 @__const, i64 396,"],
    );
}

#[test]
fn an_intrinsic_gets_its_suffixes_or_an_error() {
    let calling = |name: &str| {
        module(
            HOST,
            &format!(
                r#"
            cir.func @f(%arg0: !s32i) -> !s32i {{
              %0 = cir.call_llvm_intrinsic "{name}" %arg0, %arg0 : (!s32i, !s32i) -> !s32i
              cir.return %0 : !s32i
            }}"#
            ),
        )
    };
    assert_has(&ir(&calling("smax")), &["call i32 @llvm.smax.i32(i32 %0, i32 %0)"]);
    for wrong in ["nonesuch", "smax.i32(i32)"] {
        let error = emit(&calling(wrong), Format::Text, Optimization::O0).unwrap_err();
        assert_eq!(error.message, format!("LLVM has no intrinsic 'llvm.{wrong}'"));
    }
    let mistyped = emit(&calling("sqrt"), Format::Text, Optimization::O0).unwrap_err();
    assert_has(&mistyped.message, &["Intrinsic has incorrect return type"]);
}
