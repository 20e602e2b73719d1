//! Each test follows the flat function from its start, and lists the calls that it passes.

use chevronc_cir::{Callee, ConstantValue, Module, Op, Stage};
use rustc_hash::FxHashMap;

use super::Source;

/// Flattens a function of the `s32` `%n`. In `body`, `STEP(a)` calls `a`, and `%c` is whether `%n` is not zero.
fn flat(body: &str) -> Module {
    let declarations =
        "abcde".chars().map(|name| format!("cir.func private @{name}()\n")).collect::<String>();
    let body = "abcde".chars().fold(body.to_owned(), |body, name| {
        body.replace(&format!("STEP({name})"), &format!("cir.call @{name}() : () -> ()"))
    });
    let function = format!(
        "{declarations} cir.func @test(%n: !s32i) {{
           %c = cir.cast int_to_bool %n : !s32i -> !cir.bool
           %never = cir.const #cir.bool<false> : !cir.bool
           {body}
         }}"
    );
    Source::host().try_lower(&function, Stage::Flat).unwrap_or_else(|error| panic!("{error}"))
}

fn trace(module: &Module, argument: i128) -> String {
    let body = module.symbols[module.symbols.find("test").unwrap()].body().unwrap();
    let number = |constant| match module.constants[constant].value {
        ConstantValue::Int(number) => number,
        ConstantValue::Bool(truth) => truth.into(),
        _ => panic!("only integers are followed"),
    };
    let mut values = FxHashMap::from_iter([(body.parameters()[0], argument)]);
    let (mut calls, mut block) = (String::new(), body.entry());
    loop {
        for &op in &body[block].ops {
            match &body[op].op {
                Op::Const { value } => values.extend([(body.result(op), number(*value))]),
                Op::Cast { operand, .. } => values.extend([(body.result(op), values[operand])]),
                Op::Call(call) if let Callee::Direct(callee) = call.callee => {
                    calls += module.symbols[callee].name()
                }
                Op::Br { target, arguments } => {
                    let passed: Vec<_> = arguments.iter().map(|argument| values[argument]).collect();
                    values.extend(body[*target].parameters.iter().copied().zip(passed));
                    block = *target;
                }
                Op::BrCond { condition, if_true, if_false } => {
                    block = if values[condition] != 0 { *if_true } else { *if_false };
                }
                Op::SwitchFlat { value, default, cases } => {
                    block = cases
                        .iter()
                        .find(|case| number(case.0) == values[value])
                        .map_or(*default, |case| case.1);
                }
                Op::Return { .. } => return calls,
                op => assert!(matches!(op, Op::Alloca { .. }) && block == body.entry(), "{op:?}"),
            }
        }
    }
}

#[track_caller]
fn assert_traces(body: &str, expected: &[&str]) {
    let module = flat(body);
    let traces: Vec<_> = (0..expected.len()).map(|argument| trace(&module, argument as i128)).collect();
    assert_eq!(traces, expected);
}

#[test]
fn every_exit_runs_the_cleanups_that_it_leaves() {
    let body = r#"
        cir.cleanup.scope {
          cir.do {
            cir.cleanup.scope {
              cir.switch(%n : !s32i) {
                cir.case(equal, [#cir.int<1> : !s32i]) { cir.continue }
                cir.case(equal, [#cir.int<2> : !s32i]) { cir.return }
                cir.case(equal, [#cir.int<3> : !s32i]) { cir.goto "inside" }
                cir.case(equal, [#cir.int<4> : !s32i]) { cir.goto "outside" }
                cir.case(equal, [#cir.int<5> : !s32i]) { cir.break }
                cir.yield
              }
              cir.if %c { cir.break }
              cir.yield
            } cleanup normal { STEP(a) cir.yield }
            STEP(b)
            cir.yield
          } while { STEP(c) cir.condition(%never) }
          cir.br ^bb1
        ^bb1:
          cir.label "inside"
          cir.yield
        } cleanup all { STEP(d) cir.yield }
        STEP(e)
        cir.br ^bb2
      ^bb2:
        cir.label "outside"
        cir.return"#;
    assert_traces(body, &["abcde", "acde", "ad", "ade", "ad", "ade"]);
}

#[test]
fn a_case_may_stand_inside_a_loop() {
    let body = r#"
        cir.switch(%n : !s32i) {
          cir.case(equal, [#cir.int<0> : !s32i]) {
            STEP(a)
            cir.do {
              %slot = cir.alloca "x" align(4) : !p
              STEP(b)
              cir.case(anyof, [#cir.int<1> : !s32i, #cir.int<2> : !s32i]) { STEP(c) cir.yield }
              cir.yield
            } while { cir.condition(%never) }
            cir.yield
          }
          cir.case(default, []) { STEP(d) cir.yield }
          cir.yield
        }
        cir.return"#;
    assert_traces(body, &["abcd", "cd", "cd", "d"]);
}

#[test]
fn a_goto_may_enter_a_scope() {
    let body = r#"
        cir.if %c { cir.goto "in" }
        STEP(a)
        cir.for : cond { STEP(b) cir.condition(%never) } body {
          STEP(c)
          cir.br ^bb1
        ^bb1:
          cir.label "in"
          STEP(d)
          cir.yield
        } step { STEP(e) cir.yield }
        cir.return"#;
    assert_traces(body, &["ab", "deb"]);
}

#[test]
fn a_ternary_yields_the_chosen_value() {
    let body = r#"
        %chosen = cir.ternary(%c, true { STEP(a) cir.yield %never : !cir.bool }, false {
          %true = cir.const #cir.bool<true> : !cir.bool
          cir.yield %true : !cir.bool
        }) : (!cir.bool) -> !cir.bool
        cir.if %chosen { STEP(b) } else { STEP(c) }
        cir.return"#;
    assert_traces(body, &["b", "ac"]);
}

#[test]
fn straight_code_is_one_block_and_dead_code_is_none() {
    let module =
        flat(&("cir.scope { STEP(a) }\n".repeat(5000) + "cir.scope { cir.return } STEP(b) cir.return"));
    let body = module.symbols[module.symbols.find("test").unwrap()].body().unwrap();
    assert_eq!((body.live_blocks().len(), trace(&module, 0)), (1, "a".repeat(5000)));
}
