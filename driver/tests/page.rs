//! The page of `explain --html`, in headless Chromium. The checks themselves are the scripts in tests/page.

use std::fmt::Write;
use std::fs;

use crate::support::{Finished, Workspace, repository};

/// No sandbox, because CI runs as root. The browser reaches for nothing but the file.
const CHROMIUM_FLAGS: &str = "--headless --no-sandbox --disable-gpu --no-first-run --disable-background-networking \
    --disable-component-update '--host-resolver-rules=MAP * ~NOTFOUND' --user-data-dir=profile \
    --window-size=1440,900 --dump-dom";

/// Opens the page for `arguments` with a script of checks after its own.
fn check(workspace: &Workspace, arguments: &[&str], checks: &str) {
    Finished::run(workspace.chevronc_command("explain --html page.html").args(arguments)).success();
    let script = |name: &str| fs::read_to_string(repository().join("tests/page").join(name)).unwrap();
    let checks = script(checks);
    let checks: Vec<_> = checks.lines().filter(|line| !line.starts_with("import ")).collect();
    let added = format!("<script type=\"module\">{}{}</script></body>", script("user.js"), checks.join("\n"));

    let page = String::from_utf8(workspace.read("page.html")).unwrap();
    assert_eq!(page.matches("</body>").count(), 1);
    workspace.write("page.html", page.replace("</body>", &added));
    let dom = Finished::run(workspace.command("chromium", CHROMIUM_FLAGS).arg(workspace.path("page.html")))
        .success();
    let verdict = dom.split_once("data-verdict=\"").and_then(|(_, rest)| rest.split('"').next());
    assert_eq!(verdict, Some("passed"));
}

#[test]
fn lines_link_switches_switch_and_launches_step() {
    let text = fs::read_to_string(repository().join("tests/page/launches.hip")).unwrap();
    check(&Workspace::with(&[("launches.hip", &text)]), &["launches.hip"], "launches.js");
}

#[test]
fn the_source_and_its_file_names_stay_text() {
    let header = "<img src=x onerror=alert(1)> /* script */.h";
    let source = "<b>&amp;'\"data\"</script>.hip";
    let workspace = Workspace::with(&[(header, "__global__ void in_header() {}\n")]);
    let text = "// </script><script>document.title = 'taken'</script><!-- </body> /* script */ \u{2028} é\r\n\
         #ifndef __HIP__\r\n#error <i>HIP only</i>\r\n#endif\r\n\
         const char *text = \"</script><img src=x>\";\r\n\
         int main() { in_header<<<1, 1>>>(); /* <u>underlined</u> */ }";
    workspace.write(source, text);
    check(&workspace, &[source, "-include", header], "hostile.js");
}

#[test]
fn five_thousand_lines_need_only_the_rows_in_view() {
    let mut text = String::new();
    for number in 0..500 {
        let body = "  values[threadIdx.x] += 1;\n".repeat(5);
        writeln!(text, "__global__ void k{number}(int *values) {{\n{body}}}").unwrap();
        writeln!(text, "void run{number}(int *values) {{\n  k{number}<<<1, 32>>>(values);\n}}").unwrap();
    }
    check(&Workspace::with(&[("long.hip", &text)]), &["long.hip"], "long.js");
}
