//! Times the compiler: beside clang on small programs and on a large file, and by itself as its input grows.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process::{best_milliseconds, peak_megabytes};
use crate::{Bench, Result, files_in, geometric_mean, in_repository, print_heading, stem};

const CACHE_VARIABLE: &str = "CHEVRONC_CACHE";
const CLANG: &str = "clang++-22";
/// What lets clang read Debian's HIP.
const CLANG_HIP: &str = "-w -x hip -std=c++17 --offload-arch=gfx90a --rocm-path=/usr -mcode-object-version=4 \
                         --rocm-device-lib-path=/usr/lib/x86_64-linux-gnu/amdgcn/bitcode -D__AMDGCN_WAVEFRONT_SIZE=64";
const HOST_IR: &str = "--cuda-host-only -S -emit-llvm";
const CC1: &str = "-cc1 -triple x86_64-unknown-linux-gnu -x hip -fhip-new-launch-api";
const PROGRAMS_TO_RUN: [&str; 3] = ["handle_table", "handle_attributes", "std_strings"];
/// Its kernel calls `std::swap`, which libstdc++ has only for the host.
const REFUSED_BY_CLANG: &str = "std_on_device";

/// A file of any length: `repeated` comes again and again, with its number in place of each `#`.
struct Generated {
    opening: &'static str,
    repeated: &'static str,
    closing: &'static str,
}

const ORDINARY_CODE: Generated =
    Generated { opening: "", repeated: include_str!("../repeated.hip.txt"), closing: "" };
const ONE_FUNCTION: Generated = Generated {
    opening: "int walk(int *values, int sum) {\n",
    repeated: "if (values[#] > sum) sum += values[sum & #];\n",
    closing: "return sum; }\n",
};
const KERNELS: Generated =
    Generated { opening: "", repeated: "__global__ void fill#(int *out) { *out = #; }\n", closing: "" };
const TABLE: Generated = Generated { opening: "int table[] = {\n", repeated: "#,\n", closing: "};\n" };

/// The state of the cache of system headers when a compile starts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cache {
    /// The first round fills it, and the best round counts.
    Filled,
    Empty,
}

impl Bench {
    fn command(&self, program: impl AsRef<Path>, flags: &str, source: &Path) -> Command {
        let mut command = Command::new(program.as_ref());
        command.env(CACHE_VARIABLE, self.scratch_file("cache"));
        command.args(flags.split_whitespace()).arg(source).arg("-o").arg(self.scratch_file("output"));
        command
    }

    fn generate(&self, shape: &Generated, lines: usize) -> Result<PathBuf> {
        let repeats = (0..lines / shape.repeated.lines().count())
            .map(|number| shape.repeated.replace('#', &number.to_string()));
        let header =
            fs::read_to_string(in_repository("tests/golden/Inputs/runtime.h"))?.replace("#pragma once", "");
        let file = self.scratch_file(&format!("{lines}.hip"));
        fs::write(&file, header + shape.opening + &repeats.collect::<String>() + shape.closing)?;
        Ok(file)
    }

    /// Takes our command and clang's for each file.
    fn print_comparison(
        &self,
        task: &str,
        cache: Cache,
        pairs: impl IntoIterator<Item = [Command; 2]>,
    ) -> Result<()> {
        let prepare = || {
            if cache == Cache::Empty {
                let _ = fs::remove_dir_all(self.scratch_file("cache"));
            }
        };
        let times =
            pairs.into_iter().map(|mut pair| best_milliseconds(&mut pair, self.flags.rounds, prepare));
        let times = times.collect::<Result<Vec<_>>>()?;
        let [ours, clang] = [0, 1].map(|tool| geometric_mean(times.iter().map(|pair| pair[tool])));
        println!("| {task} | {ours:.1} | {clang:.0} | {:.1} |", clang / ours);
        Ok(())
    }
}

pub fn beside_clang(bench: &Bench) -> Result<()> {
    let chevronc = &bench.flags.chevronc;
    let mut programs = files_in(&in_repository("tests/programs"), "hip")?;
    programs.retain(|file| stem(file) != REFUSED_BY_CLANG);
    print_heading(&["Task", "chevronc, ms", "clang, ms", "Times faster"]);
    let to_ir = |file: &PathBuf| {
        [
            bench.command(chevronc, HOST_IR, file),
            bench.command(CLANG, &format!("{CLANG_HIP} {HOST_IR}"), file),
        ]
    };
    bench.print_comparison("host LLVM IR of all programs", Cache::Filled, programs.iter().map(to_ir))?;
    bench.print_comparison("the same, with an empty cache", Cache::Empty, programs.iter().map(to_ir))?;
    let with_library = programs.iter().filter(|file| stem(file).starts_with("std_"));
    bench.print_comparison(
        "host LLVM IR of `std_*` alone",
        Cache::Filled,
        with_library.clone().map(to_ir),
    )?;
    bench.print_comparison("the same, with an empty cache", Cache::Empty, with_library.map(to_ir))?;

    for file in programs.iter().filter(|file| PROGRAMS_TO_RUN.contains(&stem(file).as_str())) {
        let mut run = Command::new(chevronc);
        run.arg("run").arg(file).env(CACHE_VARIABLE, bench.scratch_file("cache"));
        let build = bench.command(CLANG, &format!("{CLANG_HIP} -O0 -lamdhip64"), file);
        bench.print_comparison(
            &format!("`run` of `{}`, against clang only building it", stem(file)),
            Cache::Filled,
            [[run, build]],
        )?;
    }

    let large = bench.generate(&ORDINARY_CODE, 20_000)?;
    for goal in ["-emit-cir", "-emit-llvm"] {
        let pair = [
            bench.command(chevronc, &format!("{CC1} {goal}"), &large),
            bench.command(CLANG, &format!("{CC1} -emit-llvm"), &large),
        ];
        bench.print_comparison(
            &format!("`{goal}` of 20,000 lines, against clang's `-emit-llvm`"),
            Cache::Filled,
            [pair],
        )?;
    }
    Ok(())
}

pub fn growth(bench: &Bench) -> Result<()> {
    print_heading(&["Input", "Lines", "ms", "Times as long as a tenth", "Peak MB", "clang's peak MB"]);
    let inputs = [
        ("ordinary code", ORDINARY_CODE, 200_000),
        ("one function", ONE_FUNCTION, 100_000),
        ("kernels", KERNELS, 10_000),
        ("a table of constants", TABLE, 1_000_000),
    ];
    for (name, shape, lines) in inputs {
        let (files, flags) = (
            [bench.generate(&shape, lines / 10)?, bench.generate(&shape, lines)?],
            format!("{CC1} -emit-llvm"),
        );
        let mut commands = files.each_ref().map(|file| bench.command(&bench.flags.chevronc, &flags, file));
        let [small, large] = best_milliseconds(&mut commands, bench.flags.rounds, || ())?;
        let (ours, clang) =
            (peak_megabytes(&commands[1])?, peak_megabytes(&bench.command(CLANG, &flags, &files[1]))?);
        println!("| {name} | {lines} | {large:.0} | {:.1} | {ours} | {clang} |", large / small);
    }
    Ok(())
}
