//! Times each `NAME.cu` of `bench/kernels` beside its twin `NAME.cl` on the OpenCL runtimes.
//!
//! Both print `NAME checksum=... best_ms=...`, and all checksums must agree.

use std::path::Path;
use std::process::Command;

use crate::process::run;
use crate::{Bench, Result, files_in, geometric_mean, in_repository, print_heading, stem};

const CHECKSUM_TOLERANCE: f64 = 1e-3;
/// It measures the runtime, and not a kernel.
const NOT_IN_MEAN: &str = "launch_latency";

pub fn beside_opencl(bench: &Bench) -> Result<()> {
    let (folder, harness) = (in_repository("bench/kernels"), bench.scratch_file("opencl_harness"));
    run(Command::new("cc")
        .arg("-O2")
        .arg(folder.join("opencl_harness.c"))
        .arg("-lOpenCL")
        .arg("-o")
        .arg(&harness))?;
    let peers = files_in(&bench.flags.peers, "")?;
    let names: Vec<_> = peers.iter().map(|peer| stem(peer) + ", ms").collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    print_heading(
        &[&["Kernel", "General path, ms", "chevronc, ms"], &names[..], &["Against the faster"]].concat(),
    );

    let mut ratios = Vec::new();
    for file in files_in(&folder, "cu")? {
        let name = stem(&file);
        let ours = [Some("-fno-vectorize"), None].map(|flag| on_chevronc(bench, &file, flag));
        let commands = ours.into_iter().chain(peers.iter().map(|peer| on_peer(&harness, peer, &file)));
        let times =
            best_times(commands.collect(), bench.flags.rounds).map_err(|error| format!("{name}: {error}"))?;
        let ratio = times[1] / times[2..].iter().copied().fold(f64::INFINITY, f64::min);
        let cells: Vec<_> = times.iter().map(|time| format!("{time:.1}")).collect();
        println!("| {name} | {} | {ratio:.2} |", cells.join(" | "));
        ratios.extend((name != NOT_IN_MEAN).then_some(ratio));
    }
    println!("\nThe geometric mean, without {NOT_IN_MEAN}, is {:.2}.", geometric_mean(ratios.into_iter()));
    Ok(())
}

/// The peers contract multiplications and additions too.
fn on_chevronc(bench: &Bench, file: &Path, flag: Option<&str>) -> Command {
    let mut command = Command::new(&bench.flags.chevronc);
    command.args(["run", "-O2", "-ffp-contract=fast"]).args(flag).arg(file);
    command
}

fn on_peer(harness: &Path, prefix: &Path, file: &Path) -> Command {
    let mut command = Command::new(harness);
    command
        .arg(stem(file))
        .current_dir(file.with_file_name(""))
        .env("OCL_ICD_VENDORS", prefix.join("etc/OpenCL/vendors"));
    command
}

/// Infinite for a peer that lacks what the kernel needs.
fn best_times(mut commands: Vec<Command>, rounds: u32) -> Result<Vec<f64>> {
    let (mut best, mut first_checksum) = (vec![f64::INFINITY; commands.len()], None);
    for _ in 0..rounds {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let line = run(command)?.stdout;
            if line.ends_with(" n/a\n") {
                continue;
            }
            let checksum = number_after("checksum=", &line)?;
            let expected = *first_checksum.get_or_insert(checksum);
            if !(0.0..=CHECKSUM_TOLERANCE * expected.abs()).contains(&(checksum - expected).abs()) {
                return Err(format!("{command:?} gives the checksum {checksum}, not {expected}").into());
            }
            *best = best.min(number_after("best_ms=", &line)?);
        }
    }
    Ok(best)
}

fn number_after(label: &str, line: &str) -> Result<f64> {
    let word = line.split_whitespace().find_map(|word| word.strip_prefix(label));
    Ok(word.ok_or_else(|| format!("'{label}' is missing from: {line}"))?.parse()?)
}
