//! What linking and running share: compiling all of a program's sources, several at a time.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

use chevronc_cir::{Module, Stage};

use crate::failure::Failure;
use crate::flags::Invocation;
use crate::input::{Input, Kind};
use crate::phases::Job;
use crate::stack;

/// The vendors' runtimes, which build scripts name and ours stands in for.
const VENDOR_RUNTIMES: &[&str] = &["cudart", "cudart_static", "cudadevrt", "cuda", "amdhip64"];

pub fn is_vendor_runtime(library: &str) -> bool {
    VENDOR_RUNTIMES.contains(&library)
}

/// Takes each source to a flat module and hands that to `finish`. The results are in the order of the inputs.
/// An error in one source does not keep the others from being compiled.
pub fn compile_sources<'a, T: Send>(
    invocation: &'a Invocation,
    finish: impl Fn(Job<'a>, Module) -> Result<T, Failure> + Sync,
) -> Result<Vec<T>, Failure> {
    let settings = &invocation.settings;
    let sources: Vec<&Input> =
        invocation.inputs.iter().filter(|input| input.kind != Kind::LinkerInput).collect();
    let compile = |source: &'a Input| {
        let mut job = Job::new(source, settings)?;
        let module = job.module(Stage::Flat)?;
        if module.is_device() {
            return Err(Failure::error(format!(
                "'{}' holds device code alone, which is no program",
                source.name().display()
            )));
        }
        finish(job, module)
    };
    let results = map_in_parallel(&sources, |&source| compile(source).map_err(Failure::announce).ok());
    results.into_iter().collect::<Option<_>>().ok_or(Failure::Reported)
}

/// The calling thread works too, so a single item starts no thread and asks the system nothing.
fn map_in_parallel<Item: Sync, T: Send>(items: &[Item], work: impl Fn(&Item) -> T + Sync) -> Vec<T> {
    let threads = if items.len() > 1 { thread::available_parallelism().map_or(1, NonZero::get) } else { 1 };
    let queue = Mutex::new(items.iter().enumerate());
    let next = || queue.lock().expect("taking an item cannot panic").next();
    let drain = || std::iter::from_fn(next).map(|(index, item)| (index, work(item))).collect::<Vec<_>>();
    let mut results = thread::scope(|scope| {
        let others: Vec<_> = (1..threads.min(items.len())).map(|_| stack::spawn(scope, drain)).collect();
        let mut results = drain();
        results.extend(others.into_iter().flat_map(stack::join));
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
