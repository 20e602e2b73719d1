//! Each rule is broken by a line marked `// error:`, and no other line may be reported.

use super::module;
use crate::verify;

fn check(text: &str) {
    let violations = verify(&module(text)).err().unwrap_or_default();
    let mut found: Vec<_> =
        violations.iter().map(|violation| (violation.location.line, &violation.message)).collect();
    found.sort();
    let marks =
        (2..).zip(text.lines()).filter_map(|(line, text)| Some((line, text.split_once("// error: ")?.1)));
    let expected: Vec<_> = marks.collect();
    let agree = found
        .iter()
        .zip(&expected)
        .all(|(found, expected)| found.0 == expected.0 && found.1.contains(expected.1));
    assert!(agree && found.len() == expected.len(), "found {found:#?}\nexpected {expected:#?}");
}

#[test]
fn symbols_and_constants() {
    check(
        "cir.global internal @a : !s32i // error: a declaration cannot have internal linkage
         cir.global external comdat @b : !s32i // error: cannot be in a comdat
         cir.global external @c = #cir.const_array<\"abc\"> : !cir.array<!u8i x 2> // error: the shape of its type
         cir.global external @d = #cir.const_record<{#cir.int<1> : !u8i}> : !cir.struct<{!s32i}> // error: has type !u8i, not !s32i
         cir.global external @e = #cir.global_view<@b, [1]> : !cir.ptr<!s32i> // error: lead to no part of '@b'
         cir.global external @f = #cir.zero : !cir.struct<\"S\" incomplete> // error: !rec_S has no size
         cir.func @g() -> !s32i cc(ptx_kernel) // error: a kernel cannot return a value
         cir.func @h(!s32i {llvm.nonnull}) // error: an attribute does not apply",
    );
}

#[test]
fn operand_and_result_types() {
    check(
        "cir.func @callee(!s32i)
         cir.global external target_address_space(1) @far : !s32i
         cir.func @f(%i: !s32i, %b: !u8i, %p: !cir.ptr<!s32i>, %x: !cir.float, %r: !cir.ptr<!cir.struct<{!u8i}>>) -> !s32i {
           cir.add %i, %b : !s32i // error: the second operand has type !u8i, not !s32i
           cir.xor %x, %x : !cir.float // error: 'xor' with these flags does not apply to !cir.float
           cir.load %i : !s32i, !s32i // error: expected a pointer, found !s32i
           cir.load %p : !cir.ptr<!s32i>, !u8i // error: the result has type !u8i, not !s32i
           cir.store %b, %p : !u8i, !cir.ptr<!s32i> // error: the stored value has type !u8i
           cir.store atomic(acquire) %i, %p : !s32i, !cir.ptr<!s32i> // error: cannot have the order 'acquire'
           cir.cast integral %x : !cir.float -> !s32i // error: 'integral' cannot convert !cir.float to !s32i
           cir.cast bitcast %i : !s32i -> !u64i // error: 'bitcast' cannot convert
           cir.get_member %r[1] {name = \"\"} : !cir.ptr<!cir.struct<{!u8i}>> -> !cir.ptr<!u8i> // error: has no member 1
           cir.get_global @far : !cir.ptr<!s32i> // error: in another address space
           cir.call @callee() : () -> () // error: takes 1 arguments, not 0
           cir.call @callee(%b) : (!u8i) -> () // error: an argument has type !u8i
           cir.call @far() : () -> () // error: '@far' is not a function
           cir.gpu.warp_sync %i : (!s32i) -> () // error: the mask has type !s32i, not !u64i
           cir.if %i {} // error: the condition has type !s32i
           cir.return // error: the returned value has type !void, not !s32i
         }",
    );
}

#[test]
fn terminators_suit_their_regions() {
    check(
        "cir.func @f(%c: !cir.bool, %i: !s32i) {
           cir.scope { cir.break } // error: outside any loop or switch
           cir.switch(%i : !s32i) { cir.continue } // error: outside any loop
           cir.case(default, []) {} // error: outside any switch
           cir.switch(%i : !s32i) {
             cir.case(equal, [#cir.int<1> : !s32i]) {}
             cir.case(equal, [#cir.int<1> : !s32i]) {} // error: has this case twice
             cir.case(equal, [#cir.int<2> : !u8i]) {} // error: a case's value has type !u8i
           }
           cir.while { cir.yield } do {} // error: ends in 'cir.condition'
           cir.scope { cir.condition(%c) } // error: outside a loop's condition
           cir.scope { cir.yield %i : !s32i } // error: the yielded value has type !s32i, not !void
           cir.scope { cir.goto \"nowhere\" } // error: there is no label 'nowhere'
           cir.label \"late\" // error: not at the start of its block
           cir.trap // error: not at the end of its block
           cir.br ^next // error: passes 0 arguments to a block with 1 parameters
         ^next(%n: !s32i):
           cir.yield // error: no operation to yield to
         ^open:
           cir.assume %c : !cir.bool // error: a block has no terminator
         }",
    );
}

#[test]
fn definitions_dominate_uses() {
    check(
        "cir.func @f(%c: !cir.bool) {
           %early = cir.not %late : !cir.bool // error: does not dominate
           %late = cir.not %c : !cir.bool
           cir.assume %inner : !cir.bool // error: not defined in this region or one around it
           cir.scope { %inner = cir.not %c : !cir.bool }
           cir.brcond %c ^left, ^right
         ^join:
           cir.assume %late : !cir.bool
           cir.store %c, %slot : !cir.bool, !cir.ptr<!cir.bool>
           cir.scope { cir.assume %one_side : !cir.bool } // error: does not dominate
           cir.brcond %c ^right, ^join
         ^left:
           %slot = cir.alloca \"skipped\" align(1) : !cir.ptr<!cir.bool>
           %one_side = cir.not %c : !cir.bool
           cir.br ^below_left
         ^right:
           cir.br ^join
         ^below_left:
           cir.brcond %one_side ^join, ^left
         ^dead:
           cir.assume %one_side : !cir.bool
           cir.return
         }",
    );
}

#[test]
fn stages() {
    check(
        "module attributes {cir.stage = #cir.stage<flat>} {
           cir.global external lang_address_space(offload_local) @g : !s32i // error: remains at the flat stage
           cir.func @f(%c: !cir.bool) {
             cir.scope {} // error: structured control flow remains
             cir.brcond %c ^make, ^use
           ^make:
             %slot = cir.alloca \"skipped\" align(1) : !cir.ptr<!cir.bool>
             cir.br ^use
           ^use:
             cir.store %c, %slot : !cir.bool, !cir.ptr<!cir.bool> // error: does not dominate
             cir.return
           }
         }",
    );
}

#[test]
fn removed_symbols_and_unknown_targets() {
    let mut module = module("cir.func @gone() cir.global external @p = #cir.global_view<@gone> : !u64i");
    module.symbols.retain(|_, symbol| symbol.name() != "gone");
    module.target.triple = "riscv64-linux".into();
    let messages: Vec<_> =
        verify(&module).unwrap_err().into_iter().map(|violation| violation.message).collect();
    assert_eq!(
        messages,
        ["unsupported target 'riscv64-linux'", "in '@p': '@gone' has been removed from the module"]
    );
}

#[test]
fn exceptions() {
    check(
        "module attributes {cir.lowering_lang_options = #cir.lowering_lang_options<exceptions = true>, cir.stage = #cir.stage<abi>} {
         cir.func @f(%i: !s32i) {
           cir.begin_catch : !cir.ptr<!s32i> // error: outside any handler
           cir.try {} catch all {} catch all {} // error: 'catch all' is not the last handler
           cir.throw %i : !s32i, @f // error: expected a pointer
           cir.cleanup.scope {} cleanup eh { cir.label \"twice\" } // error: a label is in a cleanup
           cir.eh.inflight_exception cleanup [] // error: not at the start of its block
           cir.try_call @f(%i) ^next, ^next : (!s32i) -> () // error: no landing pad
         ^next:
           cir.br ^pad // error: a branch leads to a landing pad
         ^pad:
           cir.eh.inflight_exception [] // error: no exception stops
           cir.resume.flat %i, %i // error: the exception has type !s32i
         }}",
    );
}

#[test]
fn vectors() {
    check(
        "cir.func @f(%v: !cir.vector<2 x !cir.float>, %m: !cir.vector<4 x !s32i>, %i: !s32i) {
           %0 = cir.vec.create(%i : !s32i) : !cir.vector<4 x !s32i> // error: has 4 elements, not 1
           %1 = cir.vec.create(%i, %i : !s32i, !s32i) : !cir.vector<2 x !cir.float> // error: an element has type !s32i
           %2 = cir.vec.cmp(lt, %v, %v) : !cir.vector<2 x !cir.float>, !cir.vector<2 x !cir.float> // error: a vector of 2 integers
           %3 = cir.vec.ternary(%m, %v, %v) : !cir.vector<4 x !s32i>, !cir.vector<2 x !cir.float> // error: a vector of 2 integers
           %4 = cir.vec.shuffle.dynamic %v : !cir.vector<2 x !cir.float>, %i : !s32i // error: expected a vector
           %5 = cir.shift(left, %m : !cir.vector<4 x !s32i>, %i : !s32i) -> !cir.vector<4 x !s32i> // error: one amount for each
           cir.return
         }",
    );
}

#[test]
fn assembly() {
    check(
        r#"cir.func @f(%i: !s32i, %p: !cir.ptr<!s32i>) {
           cir.asm(x86_att, out = [], in = [%i : !s32i], in_out = [], {"" "~{memory}"}) // error: call for 0 operands, not 1
           cir.asm(x86_att, out = [], in = [], in_out = [], {"" "=r"}) // error: call for 1 results, not 0
           cir.asm(x86_att, out = [%p : !cir.ptr<!s32i>], in = [], in_out = [], {"" "=*m"}) // error: 'maybe_memory' just if
           %0 = cir.asm(x86_att, out = [], in = [], in_out = [%i : !s32i], {"" "=r,0"}) -> !u8i // error: tied to an output
           cir.return
         }"#,
    );
}

#[test]
fn aliases() {
    check(
        "cir.global external @value = #cir.int<1> : !s32i
         cir.global external @elsewhere : !s32i
         cir.global external @good alias(@value) : !s32i
         cir.global external @a alias(@elsewhere) : !s32i // error: '@elsewhere' is not one
         cir.global external @b alias(@good) : !s32i // error: '@good' is not one
         cir.global external @c alias(@value) = #cir.int<1> : !s32i // error: cannot have a body or an initializer
         cir.func @d() alias(@value) // error: another kind of symbol",
    );
}
