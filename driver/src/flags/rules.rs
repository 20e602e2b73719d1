//! The flags with which `-cc1` varies clang's rules for CUDA and HIP.

use chevronc_cir::Architecture;
use chevronc_sema::ClangRules;
use clap::Args;

use crate::settings::{Goal, Settings};

#[derive(Args, Debug)]
pub struct RuleFlags {
    #[arg(long)]
    fgpu_defer_diag: bool,
    #[arg(long)]
    fgpu_exclude_wrong_side_overloads: bool,
    #[arg(long)]
    foffload_implicit_host_device_templates: bool,
    #[arg(long)]
    fno_cuda_host_device_constexpr: bool,
    /// `__declspec` is always read, and OpenMP's pragmas always get a warning that they are ignored.
    #[arg(long, alias = "fopenmp")]
    fms_extensions: bool,
}

impl RuleFlags {
    pub fn rules(&self, settings: &Settings) -> ClangRules {
        ClangRules {
            // The function is left without the statement that failed, so no code may come of it.
            defers_overload_errors: self.fgpu_defer_diag && settings.goal == Goal::Checked,
            excludes_wrong_side: self.fgpu_exclude_wrong_side_overloads,
            templates_run_on_both_sides: self.foffload_implicit_host_device_templates,
            constexpr_stays_on_host: self.fno_cuda_host_device_constexpr,
            has_relocatable_code: settings.gpu.has_relocatable_code,
            is_for_nvptx: settings.host.architecture() == Some(Architecture::Nvptx),
            cuda_major: settings.gpu.cuda_version.map(|version| version.major),
        }
    }
}
