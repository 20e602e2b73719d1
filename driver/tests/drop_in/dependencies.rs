//! The rules of `-M` and `-MD`.

use crate::support::Workspace;

const SOURCE: &str = "
    #include <stdio.h>
    #include \"both.h\"
    #ifdef __CUDA_ARCH__
    #include \"device.h\"
    #else
    #include \"host.h\"
    #endif
    int main() {}";

fn workspace() -> Workspace {
    Workspace::with(&[("a.cu", SOURCE), ("both.h", ""), ("device.h", ""), ("host.h", "")])
}

fn one_line(rule: &[u8]) -> String {
    String::from_utf8_lossy(rule).replace("\\\n  ", "")
}

#[test]
fn a_rule_names_the_headers_of_both_sides() {
    let workspace = workspace();
    let rule = |flags| one_line(workspace.chevronc(&format!("{flags} a.cu")).success().as_bytes());
    assert_eq!(rule("-MM"), "a.o: a.cu both.h host.h device.h\n");
    assert_eq!(rule("-MM --cuda-host-only -MP"), "a.o: a.cu both.h host.h\n\nboth.h:\n\nhost.h:\n");
    assert!(rule("-MM -MT '$(A)' -MQ '$(B)'").starts_with("$(A) $$(B): a.cu"));
    let all = rule("-M");
    assert!(all.contains(" /usr/include/stdio.h ") && !all.contains("<chevronc>"), "{all}");
}

#[test]
fn a_rule_is_named_after_the_result() {
    let workspace = workspace();
    for (flags, file, target) in [
        ("-c", "a.d", "a.o"),
        ("-c -o b.obj", "b.d", "b.obj"),
        ("-c -MF rule", "rule", "a.o"),
        ("-o program", "program.d", "program"),
    ] {
        workspace.chevronc(&format!("-MMD {flags} a.cu")).success();
        assert_eq!(one_line(&workspace.read(file)), format!("{target}: a.cu both.h host.h device.h\n"));
        assert!(workspace.path(target).exists());
    }
    assert!(workspace.chevronc("-c -MD -MF a.cu a.cu").failure(1).contains("would overwrite"));
}

#[test]
fn names_are_escaped_as_gcc_escapes_them() {
    let headers = ["two words.h", "cost$.h", "number#1.h", "é.h"];
    let source: String = headers.iter().map(|name| format!("#include \"{name}\"\n")).collect();
    let workspace = Workspace::with(&[("my file.c", &source)]);
    headers.iter().zip(1..).for_each(|(name, size)| workspace.write(name, " ".repeat(size)));
    let words = |rule: String| rule.replace("\\\n", "").split_whitespace().collect::<Vec<_>>().join(" ");
    let ours = workspace.chevronc("-MM 'my file.c'").success();
    assert_eq!(words(ours), words(workspace.tool("gcc", "-MM 'my file.c'").success()));
}
