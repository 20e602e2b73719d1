//! What linking and running share: compiling all of a program's sources, several at a time.

use std::ffi::OsStr;

use chevronc_cir::{Module, Stage};

use crate::failure::Failure;
use crate::flags::Invocation;
use crate::input::{Input, Kind};
use crate::parallel;
use crate::phases::Job;

/// The vendors' runtimes, which build scripts name and ours stands in for.
pub const VENDOR_RUNTIMES: &[&str] =
    &["cudart", "cudart_static", "cudadevrt", "cuda", "nvrtc", "amdhip64", "hiprtc"];

pub const DEVICE_LINK_HELP: &str = "device code can use another file's only if both are compiled with -fgpu-rdc. \
A function with a barrier, a warp operation or a static __shared__ variable belongs in a header";

pub fn is_vendor_runtime(library: &OsStr) -> bool {
    VENDOR_RUNTIMES.iter().any(|runtime| library == *runtime)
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
        job.is_only_input = invocation.inputs.len() == 1;
        let module = job.module(Stage::Flat)?;
        if module.is_device() {
            return Err(Failure::error(format!(
                "'{}' holds device code alone, which is no program",
                source.name().display()
            )));
        }
        finish(job, module)
    };
    let results = parallel::map(sources, |source| compile(source).map_err(Failure::announce).ok());
    results.into_iter().collect::<Option<_>>().ok_or(Failure::Reported)
}
