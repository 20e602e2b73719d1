//! Images for GPUs, judged by LLVM's, Khronos's and the vendors' tools.
//!
//! The tests that need what Debian lacks are ignored, and have `vendors` in their path; scripts/test runs them.

mod embedding;
pub mod headers;
mod inspect;
mod libraries;
mod mgpu;
mod spirv;
mod targets;
mod vendors;

use crate::support::Workspace;

const FILL: &str = "__device__ int offset = 3;
__global__ void __launch_bounds__(64) fill(int *out, int n) { out[threadIdx.x] = n + offset; }
void launch(int *out) { fill<<<1, 8>>>(out, 1); }
";

/// Has `fill.cu` and `fill.hip`.
fn workspace() -> Workspace {
    Workspace::with(&[("fill.cu", FILL), ("fill.hip", FILL)])
}

/// Builds a bare image, in a file that bears the device's name.
fn build_image(workspace: &Workspace, device: &str, arguments: &str) -> Vec<u8> {
    let step = if device.starts_with("sm_") { "-S" } else { "-c" };
    workspace
        .chevronc(&format!("--cuda-device-only --offload-arch={device} {step} {arguments} -o {device}"))
        .success();
    workspace.read(device)
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
