//! Files as editors, Windows and slides leave them.

use crate::support::Workspace;

const MODULE: &str = "// A comment ends with its line.
!s32i = !cir.int<s, 32>
cir.func @main() -> !s32i {
  %answer = cir.const #cir.int<42> : !s32i
  cir.return %answer : !s32i
}
";
const SOURCE: &str = "// GOLDEN ir: -emit-llvm\n#define ANSWER \\\n  42\nint main() { return ANSWER; }\n";

fn saved_forms(text: &str) -> [Vec<u8>; 6] {
    [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        format!("\u{feff}{text}").into(),
        format!("{} \n\n", text.replace('\n', " \t\n")).into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ]
}

#[test]
fn sources_and_modules_mean_the_same_however_they_were_saved() {
    let workspace = Workspace::with(&[]);
    for (name, text) in [("a.c", SOURCE), ("a.cir", MODULE)] {
        for form in saved_forms(text) {
            workspace.write(name, form);
            workspace.chevronc(&format!("run {name}")).failure(42);
        }
    }
}

#[test]
fn cases_and_goldens_do_too() {
    let workspace = Workspace::with(&[("a.c", SOURCE)]);
    workspace.chevronc("test --bless a.c").success();
    let golden = String::from_utf8(workspace.read("a.c.ir.golden")).unwrap();
    let pasted = |text: &str| text.replacen(' ', "\u{a0}", 3).into_bytes();
    let forms = saved_forms(SOURCE).into_iter().zip(saved_forms(&golden));
    for (case, golden) in forms.chain([(pasted(SOURCE), pasted(&golden))]) {
        workspace.write("a.c", case);
        workspace.write("a.c.ir.golden", golden);
        workspace.chevronc("test a.c").success();
    }
}

#[test]
fn a_pasted_character_is_named() {
    let workspace = Workspace::with(&[
        ("string.c", "char *text = “a”;"),
        ("include.c", "#include “a.h”"),
        ("space.cir", &MODULE.replace("func ", "func\u{a0}")),
    ]);
    for (arguments, name) in [
        ("string.c", "U+201C (left double quotation mark)"),
        ("include.c", "U+201C (left double quotation mark)"),
        ("space.cir", "U+00A0 (no-break space)"),
        ("–O2 string.c", "U+2013 (en dash)"),
    ] {
        let messages = workspace.chevronc(&format!("-fsyntax-only {arguments}")).stderr;
        assert!(messages.contains(name), "{messages}");
    }
}
