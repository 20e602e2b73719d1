//! Runs a command to its end, or to the time limit.
//!
//! The command stays in our process group, so that Ctrl-C reaches it.

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::failure::reason;

/// A program that prints in an endless loop must not fill the memory.
const OUTPUT_LIMIT: u64 = 1 << 30;

pub struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

/// The time that one run may take, with all of its commands.
#[derive(Clone, Copy)]
pub struct Deadline {
    start: Instant,
    limit: Duration,
}

impl Deadline {
    pub fn after(limit: Duration) -> Self {
        Deadline { start: Instant::now(), limit }
    }

    fn time_left(self) -> Duration {
        self.limit.saturating_sub(self.start.elapsed())
    }

    pub fn has_passed(self) -> bool {
        self.time_left().is_zero()
    }
}

pub fn run(command: &mut Command, deadline: Deadline) -> Result<Finished, String> {
    let spawned = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = spawned
        .map_err(|error| format!("cannot run '{}': {}", command.get_program().display(), reason(&error)))?;
    wait(&mut child, deadline).ok_or_else(|| {
        kill_with_descendants(Pid::from_child(&child));
        let _ = child.wait();
        format!("timed out after {} s; --timeout sets the limit", deadline.limit.as_secs_f64())
    })
}

fn wait(child: &mut Child, deadline: Deadline) -> Option<Finished> {
    let (stdout, stderr) = (collect(child.stdout.take()?), collect(child.stderr.take()?));
    let stdout = stdout.recv_timeout(deadline.time_left()).ok()?;
    let stderr = stderr.recv_timeout(deadline.time_left()).ok()?;
    // A process that has closed its output is nearly always about to end.
    let mut pause = Duration::from_micros(50);
    loop {
        match child.try_wait().ok()? {
            Some(status) => return Some(Finished { status, stdout, stderr }),
            None if deadline.has_passed() => return None,
            None => thread::sleep(pause),
        }
        pause = (pause * 2).min(Duration::from_millis(20));
    }
}

/// Reads on a thread of its own, since a full pipe would stop the command. Past the limit the pipe is closed.
fn collect(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = pipe.take(OUTPUT_LIMIT).read_to_end(&mut bytes);
        let _ = sender.send(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"));
    });
    receiver
}

/// The process is stopped first, so that it starts no more children, and reaps none whose id could then be reused.
fn kill_with_descendants(process: Pid) {
    let _ = kill_process(process, Signal::STOP);
    children(process).unwrap_or_default().into_iter().for_each(kill_with_descendants);
    let _ = kill_process(process, Signal::KILL);
}

fn children(parent: Pid) -> io::Result<Vec<Pid>> {
    let ids = fs::read_dir("/proc")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    Ok(ids.filter(|&id| parent_of(id) == Some(parent)).filter_map(Pid::from_raw).collect())
}

/// `stat` begins with the id, the name in parentheses, the state and the parent's id.
fn parent_of(id: i32) -> Option<Pid> {
    let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    Pid::from_raw(stat.rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()?)
}
