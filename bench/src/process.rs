//! Runs and times whole processes.

use std::process::Command;
use std::time::Instant;

use crate::Result;

pub struct Output {
    pub stdout: String,
    pub stderr: String,
}

/// Fails unless the command succeeds.
pub fn run(command: &mut Command) -> Result<Output> {
    let output = command.output().map_err(|error| format!("cannot run {command:?}: {error}"))?;
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8_lossy(&text).into_owned());
    if output.status.success() {
        Ok(Output { stdout, stderr })
    } else {
        Err(format!("{command:?} failed:\n{stderr}").into())
    }
}

/// The commands take turns, so that a change in the machine's speed hits them alike.
pub fn best_milliseconds<const COUNT: usize>(
    commands: &mut [Command; COUNT],
    rounds: u32,
    before_round: impl Fn(),
) -> Result<[f64; COUNT]> {
    let mut best = [f64::INFINITY; COUNT];
    for _ in 0..rounds {
        before_round();
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let start = Instant::now();
            run(command)?;
            *best = best.min(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    Ok(best)
}

/// As GNU time reports it.
pub fn peak_megabytes(command: &Command) -> Result<u64> {
    let output =
        run(Command::new("time").arg("--format=%M").arg(command.get_program()).args(command.get_args()))?;
    Ok(output.stderr.lines().last().unwrap_or_default().parse::<u64>()? / 1024)
}
