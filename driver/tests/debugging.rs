//! `-g` and `-lineinfo`, judged by gdb, and for host code by what gdb says of gcc's build.

use std::fs;

use crate::support::{Finished, Workspace, repository, test_file};

/// Has one of the programs in `tests/debugging`.
struct Session {
    workspace: Workspace,
    file: &'static str,
    source: String,
}

impl Session {
    fn new(file: &'static str) -> Self {
        let source = fs::read_to_string(repository().join("tests/debugging").join(file)).unwrap();
        Session { workspace: Workspace::with(&[(file, &source)]), file, source }
    }

    fn built(file: &'static str, flags: &str) -> Self {
        let session = Session::new(file);
        session.workspace.chevronc(&format!("{flags} {file} -o program")).success();
        session
    }

    /// The line whose comment bears this name.
    fn line(&self, name: &str) -> usize {
        self.source.lines().position(|line| line.ends_with(&format!("// stop: {name}"))).unwrap() + 1
    }

    /// Commands are separated by semicolons, and `@name` stands for a line.
    fn gdb(&self, program: &str, commands: &str) -> String {
        let word = |word: &str| match word.strip_prefix('@') {
            Some(name) => format!("{}:{}", self.file, self.line(name)),
            None => word.to_owned(),
        };
        let command = |command: &str| command.split_whitespace().map(word).collect::<Vec<_>>().join(" ");
        let script = format!("set breakpoint pending on; set debuginfod enabled off; {commands}");
        self.workspace.write("script", script.split(';').map(command).collect::<Vec<_>>().join("\n"));
        let mut gdb = self.workspace.command("gdb", &format!("-nx -batch -x script --args {program}"));
        Finished::run(gdb.env("CHEVRONC_THREADS", "1")).success()
    }
}

/// What each `print` gave, without addresses.
fn values(transcript: &str) -> Vec<String> {
    let values =
        transcript.lines().filter(|line| line.starts_with('$')).filter_map(|line| line.split_once(" = "));
    let is_kept = |word: &&str| !word.contains("0x") || word.len() < 8;
    values.map(|(_, value)| value.split(' ').filter(is_kept).collect::<Vec<_>>().join(" ")).collect()
}

/// The function of each frame in a backtrace.
fn frames(transcript: &str) -> Vec<&str> {
    let frames = transcript.lines().filter(|line| line.starts_with('#'));
    frames.filter_map(|line| line.split(" (").next()?.split(' ').next_back()).collect()
}

#[test]
fn a_kernel_shows_the_variables_of_one_thread() {
    let transcript = Session::built("kernels.cu", "-g").gdb(
        "program",
        "break @plain if blockIdx.x == 1 && threadIdx.x == 2; run; print i; print before; print n; print by;
         print data[1]; print blockDim; print gridDim.x; print bias; print history; print launches + 0;
         step; print value; print *this; print factor; print threadIdx; backtrace",
    );
    let (by, own) = ("{factor = 1.5, offsets = {3, 4}}", "{x = 2, y = 0, z = 0}");
    let launch = ["12.5", "{x = 4, y = 1, z = 1}", "2", "7", "{0.5, 1.5, 2.5}", "42"];
    assert_eq!(values(&transcript), [&["6", "6", "8", by], &launch[..], &["6", by, "1.5", own]].concat());
    let frames = frames(&transcript);
    assert_eq!(
        (&frames[..2], frames.last()),
        (&["Scale::apply", "scale"][..], Some(&"main")),
        "{transcript}"
    );
}

#[test]
fn a_breakpoint_on_a_kernel_stops_once_for_each_thread() {
    let stop = "print threadIdx.x + 10 * blockIdx.x + 100 * n; continue;";
    let transcript =
        Session::built("kernels.cu", "-g").gdb("program", &format!("break scale; run; {}", stop.repeat(8)));
    assert_eq!(values(&transcript), ["800", "801", "802", "803", "810", "811", "812", "813"]);
    assert!(transcript.contains("exited normally"), "{transcript}");
}

#[test]
fn variables_are_a_threads_own_after_a_barrier() {
    let transcript = Session::built("kernels.cu", "-g").gdb(
        "program",
        "break @waited if threadIdx.x == 2; run; print own; print next; print *tile@4; backtrace 2; up; print mine;
         delete; break @rotated if blockIdx.x == 1 && threadIdx.x == 1; continue;
         print pair; print theirs; print tile; print spare[2]; print everyones; print rounds",
    );
    let later = ["{11, -11}", "21", "{1, 11, 21, 31}", "22", "99", "3"];
    assert_eq!(values(&transcript), [&["20", "3", "{0, 10, 20, 30}", "20"], &later[..]].concat());
    assert_eq!(frames(&transcript)[..2], ["neighbours<int>", "rotate"]);
}

#[test]
fn a_program_that_is_run_from_memory_can_be_debugged() {
    let program = format!("{} run -g kernels.cu", shlex::try_quote(env!("CARGO_BIN_EXE_chevronc")).unwrap());
    let commands = "break @launch; break @rotated; run; print data[3]; continue; print theirs";
    assert_eq!(values(&Session::new("kernels.cu").gdb(&program, commands)), ["3", "10"]);
}

#[test]
fn host_code_reads_as_it_does_from_gcc() {
    let commands = "break @method; run; print square; print pi; print radius; print this->y; print shapes::made; finish;
        break passed; continue; print counted; print large; print point; print total; next; print result; print calls;
        break @inner; continue; print total; print i;
        break @end; continue; print total; print colour; print flags; print word.bytes[1]; print first.next->value;
        print grid; print callback; print untyped; print opaque; print big; print text; print circle.name;
        print (shapes::Point) circle; print sizeof(shapes::Circle); print GREEN; print twice(21)";
    let session = Session::built("host.cpp", "-g");
    session.workspace.tool("g++", "-g host.cpp -o reference").success();
    let expected = values(&session.gdb("reference", commands));
    assert_eq!(expected.len(), commands.matches("print").count());
    assert_eq!(values(&session.gdb("program", commands)), expected);
}

#[test]
fn the_printers_of_libstdcxx_show_its_containers() {
    let session = Session::new("host.cpp");
    session
        .workspace
        .write("list.cpp", "#include <string>\n#include <vector>\nint main() { std::vector<std::string> list{\"a\", \"b\"};\nreturn 0; }");
    session.workspace.chevronc("-g list.cpp -o program").success();
    let transcript = session.gdb("program", "break 4; run; print list");
    assert_eq!(values(&transcript), [r#"std::vector of length 2, capacity 2 = {"a", "b"}"#]);
}

#[test]
fn lineinfo_gives_lines_and_no_variables() {
    let session = Session::built("kernels.cu", "-O2 -lineinfo");
    let transcript = session.gdb("program", "break @rotated; run; backtrace 1; info locals");
    let place = format!("rotate () at kernels.cu:{}", session.line("rotated"));
    assert!(transcript.contains(&place) && transcript.contains("No locals."), "{transcript}");
}

#[test]
fn optimised_code_is_the_same_with_debug_information() {
    let Session { workspace, .. } = Session::new("kernels.cu");
    let code = |flags: &str| {
        workspace.chevronc(&format!("-O2 {flags} -c kernels.cu -o kernels.o")).success();
        workspace.tool("llvm-objdump-22", "--disassemble kernels.o").success()
    };
    assert!(code("-g") == code(""));
}

#[test]
fn gpus_get_lines() {
    let session = Session::new("kernels.cu");
    for (flags, line) in [("sm_90", ".loc\t1"), ("gfx90a", ".loc\t0")] {
        let arguments = format!("-g -O2 -S --cuda-device-only --offload-arch={flags} kernels.cu -o -");
        let assembly = session.workspace.chevronc(&arguments).success();
        assert!(assembly.contains(&format!("{line} {} ", session.line("plain"))), "{assembly}");
        // With this, ptxas would refuse to optimise.
        assert!(!assembly.contains(", debug"), "{assembly}");
    }
}

#[test]
fn printed_cir_keeps_its_debug_information() {
    let (workspace, source) = (Workspace::with(&[]), test_file("debugging/host.cpp"));
    let cir = workspace.chevronc(&format!("-g -emit-cir {source}")).success();
    workspace.write("host.cir", &cir);
    assert!(workspace.chevronc("opt host.cir").success() == cir);
    let ir = workspace.chevronc("-emit-llvm host.cir").success();
    assert!(
        ir.contains("#dbg_declare") && ir == workspace.chevronc(&format!("-g -emit-llvm {source}")).success()
    );
}

#[test]
fn wrong_debug_entries_are_errors() {
    for (entries, complaint) in [
        ("cir.debug !2 = signed", "the next debug entry is !1"),
        ("cir.debug !1 = pointer type(!1)", "!1 is not defined before this"),
        ("cir.debug !1 = signed\ncir.debug !2 = member type(!1)", "cannot have 'unit' as its scope"),
        ("cir.debug !1 = function\ncir.debug !2 = array type(!1)", "cannot have 'function' as its type"),
    ] {
        let module =
            format!("module attributes {{cir.debug_info = #cir.debug_info<lines, \"\">}} {{\n{entries}\n}}");
        let errors = Workspace::with(&[("wrong.cir", &module)]).chevronc("opt wrong.cir").failure(1);
        assert!(errors.contains(complaint), "{errors}");
    }
}

#[test]
fn nothing_is_described_unless_it_is_asked_for() {
    let ir = Session::new("kernels.cu").workspace.chevronc("-g -g0 -emit-llvm kernels.cu").success();
    assert!(!ir.contains("!dbg") && !ir.contains("frame-pointer"), "{ir}");
}
