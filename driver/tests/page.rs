//! The page of `explain --html`, in headless Chromium. The checks themselves are the scripts in tests/page.
//!
//! Each page is opened in a frame, which can be narrower than the browser's least window.

use std::fmt::Write;
use std::fs;

use crate::support::{Finished, Workspace, repository};

/// No sandbox, because CI runs as root. The browser reaches for nothing but the files.
const CHROMIUM_FLAGS: &str = "--headless --no-sandbox --disable-gpu --no-first-run --disable-background-networking \
    --disable-component-update '--host-resolver-rules=MAP * ~NOTFOUND' --user-data-dir=profile \
    --window-size=1440,900 --virtual-time-budget=5000 --dump-dom";
const COLLECTOR: &str = "<pre></pre><script>onmessage = ({ data }) => document.querySelector('pre').append(data + '\\n')</script>";

/// A window's width and height.
type Size = (u32, u32);
const DESKTOP: Size = (1440, 900);

fn read(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap()
}

fn workspace_with(paths: &[&str]) -> Workspace {
    let workspace = Workspace::with(&[]);
    paths.iter().for_each(|path| workspace.write(path, read(path)));
    workspace
}

/// Opens the page for each list of arguments in each size, with a script of checks after its own.
fn check(workspace: &Workspace, pages: &[(&[&str], &str, &[Size])]) {
    let (mut frames, mut expected) = (format!("<!doctype html>{COLLECTOR}"), Vec::new());
    for &(arguments, script, sizes) in pages {
        Finished::run(workspace.chevronc_command("explain --html page.html").args(arguments)).success();
        let checks = read(&format!("tests/page/{script}.js"));
        let checks: Vec<_> = checks.lines().filter(|line| !line.starts_with("import ")).collect();
        let added = format!(
            "<script type=\"module\">{}{}</script></body>",
            read("tests/page/user.js"),
            checks.join("\n")
        );
        let page = String::from_utf8(workspace.read("page.html")).unwrap();
        assert_eq!(page.matches("</body>").count(), 1);
        for (width, height) in sizes {
            let name = format!("{script}-{width}.html");
            workspace.write(&name, page.replace("</body>", &added));
            let style = "position: fixed; top: 0; left: 0; border: 0";
            write!(frames, "<iframe src={name} width={width} height={height} style='{style}'></iframe>")
                .unwrap();
            expected.push(format!("{name}: passed"));
        }
    }
    workspace.write("frames.html", frames);
    let dom = Finished::run(workspace.command("chromium", CHROMIUM_FLAGS).arg(workspace.path("frames.html")))
        .success();
    let verdicts = dom.split_once("<pre>").and_then(|(_, rest)| rest.split("</pre>").next()).unwrap();
    assert!(expected.iter().all(|line| verdicts.lines().any(|verdict| verdict == line)), "{verdicts}");
}

#[test]
fn lines_link_switches_switch_and_launches_step_in_every_size() {
    let [launches, instances] = ["tests/page/launches.hip", "tests/page/instances.hip"];
    let [templates, table] = ["samples/template_kernels.hip", "samples/kernel_table.hip"];
    let [main, kernels, header] =
        ["samples/two_files/main.hip", "samples/two_files/kernels.hip", "samples/two_files/kernels.h"];
    let workspace = workspace_with(&[launches, instances, templates, table, main, kernels, header]);
    check(
        &workspace,
        &[
            (&[launches], "launches", &[DESKTOP]),
            (&[instances], "instances", &[DESKTOP]),
            (&[instances], "sizes", &[(390, 664), (720, 900), (1280, 720)]),
            (&[templates], "templates", &[DESKTOP]),
            (&[table], "operations", &[DESKTOP]),
            (&["--kernel-address=handle-without-load", main, kernels, table], "files", &[DESKTOP]),
        ],
    );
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
    check(&workspace, &[(&[source, "-include", header], "hostile", &[DESKTOP])]);
}

#[test]
fn five_thousand_lines_need_only_the_rows_in_view() {
    let mut text = String::new();
    for number in 0..500 {
        let body = "  values[threadIdx.x] += 1;\n".repeat(5);
        writeln!(text, "__global__ void k{number}(int *values) {{\n{body}}}").unwrap();
        writeln!(text, "void run{number}(int *values) {{\n  k{number}<<<1, 32>>>(values);\n}}").unwrap();
    }
    check(&Workspace::with(&[("long.hip", &text)]), &[(&["long.hip"], "long", &[DESKTOP])]);
}
