//! The `cpu` device stands in for a GPU that a build asked for. The build hears of it once, when it links.
//!
//! A link is seldom told of the GPU again, so each object carries the message in a section of its own.

use std::ffi::CStr;
use std::fs::File;
use std::path::{Path, PathBuf};

use chevronc_cir::{Dialect, Module, Stage};
use chevronc_diagnostics::{Diagnostic, SourceMap, WarningLevels};
use chevronc_passes::Pipeline;
use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectSection, ReadCache};

use crate::failure::Failure;
use crate::link::objects;
use crate::output;
use crate::report::{Policy, Reporter};
use crate::scratch::Scratch;
use crate::settings::Settings;

const SECTION: &str = ".chevronc.stand_in";

/// Holds the reason.
#[derive(Clone, Debug)]
pub struct StandIn(String);

impl StandIn {
    pub fn without_sdk(gpu: &str, dialect: Dialect) -> Self {
        let sdk = if dialect == Dialect::Cuda { "the CUDA toolkit" } else { "ROCm" };
        Self(format!("{gpu} needs {sdk}, which was not found"))
    }

    pub fn native() -> Self {
        Self("chevronc does not look for a 'native' GPU".into())
    }

    pub fn record_in(&self, module: &mut Module) {
        objects::record(module, SECTION, &self.0);
    }

    /// What the first of a program's objects has recorded.
    pub fn recorded_in(program: &Path) -> Option<Self> {
        let file = ReadCache::new(File::open(program).ok()?);
        let elf = ElfFile64::<LittleEndian, _>::parse(&file).ok()?;
        let text = CStr::from_bytes_until_nul(elf.section_by_name(SECTION)?.data().ok()?).ok()?;
        Some(Self(text.to_string_lossy().into_owned()))
    }

    pub fn announce(&self, policy: Policy) {
        let warning = Diagnostic::warning(None, format!("kernels will run on the CPU: {}", self.0));
        warn(warning.with_help("--offload-arch=cpu asks for that, and silences this"), policy);
    }
}

/// Says that a build gets another device than it named. `-Werror` does not make this an error: the build's authors
/// meant their code's warnings.
pub fn warn(warning: Diagnostic, policy: Policy) {
    if !policy.warnings.hides_all() {
        Reporter::new(Policy { warnings: WarningLevels::default(), ..policy })
            .show(&SourceMap::default(), vec![warning]);
    }
}

/// An object that tells the runtime of the `--device` of a link, whose other objects may have been compiled without.
pub fn object_naming_device(settings: &Settings, scratch: &Scratch) -> Result<Option<PathBuf>, Failure> {
    let Some(gpu) = settings.played.as_ref().filter(|gpu| gpu.device.is_some()) else { return Ok(None) };
    let mut module = Module::new("device", settings.host.clone());
    chevronc_passes::announce_gpu(&mut module, gpu);
    Pipeline::new(&Default::default()).run_to(&mut module, Stage::Flat).expect("one call is easily lowered");
    let object = chevronc_cranelift::compile(&module).expect("one call needs no LLVM");
    let file = scratch.join("chevronc-device.o");
    output::write_in_place(&file, &object).map(|()| Some(file))
}
