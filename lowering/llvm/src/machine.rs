//! The machine that a module is for: how LLVM names it, and how IR is optimised and emitted for it.

use chevronc_cir::{Architecture, Relocation, Target};
use inkwell::OptimizationLevel;
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::{
    self, CodeModel, FileType, InitializationConfig, RelocMode, TargetMachine, TargetTriple,
};

use crate::{Error, Format, Optimization, Result, ptx_version, raw, spirv_target, text};

const DEFAULT_NVIDIA_GENERATION: u32 = 70;
const DEFAULT_AMD_PROCESSOR: &str = "gfx90a";
const FIRST_CODE_OBJECT_FOR_GENERIC_PROCESSORS: u32 = 6;
const LATEST_CODE_OBJECT: u32 = 6;

pub struct Machine {
    pub architecture: Architecture,
    pub triple: String,
    pub cpu: Option<String>,
    pub features: Vec<String>,
    pub optimization: Optimization,
    /// Of AMD's code objects, and zero for another vendor's.
    pub code_object_version: u32,
    /// The version is left to whoever links the code. Compiled alone, it is the latest.
    pub is_version_open: bool,
    /// The earliest version of PTX that the module's kernels allow.
    least_ptx_version: u32,
    relocation: Relocation,
}

impl Machine {
    pub fn new(target: &Target, optimization: Optimization) -> Result<Machine> {
        let unknown = || Error::general(format!("unknown target triple '{}'", target.triple));
        let version = target.amd_code_object_version();
        let is_version_open = version == Some(Target::NO_CODE_OBJECT_VERSION);
        let mut machine = Machine {
            architecture: target.architecture().ok_or_else(unknown)?,
            triple: target.triple.clone(),
            cpu: target.cpu.clone(),
            features: target.features.clone(),
            optimization,
            code_object_version: if is_version_open { LATEST_CODE_OBJECT } else { version.unwrap_or(0) },
            is_version_open,
            least_ptx_version: 0,
            relocation: target.relocation,
        };
        machine.respell_amdgpu();
        if machine.cpu.as_deref() == Some("native") {
            machine.become_host();
        }
        Ok(machine)
    }

    /// Also refuses what the machine cannot hold.
    pub fn for_module(module: &chevronc_cir::Module, optimization: Optimization) -> Result<Machine> {
        let mut machine = Machine::new(&module.target, optimization)?;
        if machine.architecture == Architecture::Nvptx {
            machine.least_ptx_version = ptx_version::for_kernels(module);
        }
        let generic = machine.cpu.as_ref().filter(|name| name.ends_with("-generic") && machine.is_amd());
        match generic {
            Some(name) if machine.code_object_version < FIRST_CODE_OBJECT_FOR_GENERIC_PROCESSORS => {
                Err(Error::general(format!("{name} needs version 6 of code objects, and ROCm 6.3")))
            }
            _ => Ok(machine),
        }
    }

    pub fn become_host(&mut self) {
        self.cpu = Some(TargetMachine::get_host_cpu_name().to_string());
        self.features = vec![TargetMachine::get_host_cpu_features().to_string()];
    }

    /// LLVM 22 knows `amdgpu9.0a-amd-amdhsa` as `amdgcn-amd-amdhsa` with the processor `gfx90a`.
    fn respell_amdgpu(&mut self) {
        let Some(rest) = self.triple.strip_prefix("amdgpu") else { return };
        let (version, system) = rest.split_at(rest.find('-').unwrap_or(rest.len()));
        if !version.is_empty() {
            self.cpu.get_or_insert_with(|| format!("gfx{}", version.replace('.', "")));
        }
        self.triple = format!("amdgcn{system}");
    }

    /// Whether the code ends up on AMD's GPUs, as SPIR-V of AMD's flavour does.
    pub fn is_amd(&self) -> bool {
        self.code_object_version != 0
    }

    pub fn is_opencl(&self) -> bool {
        self.architecture == Architecture::Spirv && !self.is_amd()
    }

    /// `[9, 0, 10]` for `gfx90a`, and `[9, 4, 0]` for `gfx9-4-generic`.
    pub fn amd_version(&self) -> [u32; 3] {
        let digits = self.cpu.as_deref().unwrap_or(DEFAULT_AMD_PROCESSOR).trim_start_matches("gfx");
        if let Some(family) = digits.strip_suffix("-generic") {
            let (generation, minor) = family.split_once('-').unwrap_or((family, "0"));
            return [generation, minor, "0"].map(|number| number.parse().unwrap_or_default());
        }
        let packed = u32::from_str_radix(digits, 16).unwrap_or_default();
        // The generation is written in decimal, and the other two in one hexadecimal digit each.
        [(packed >> 12) * 10 + (packed >> 8 & 15), packed >> 4 & 15, packed & 15]
    }

    fn is_nvptx32(&self) -> bool {
        self.architecture == Architecture::Nvptx && !self.triple.starts_with("nvptx64")
    }

    /// 90 for `sm_90` and `sm_90a`.
    pub fn nvidia_generation(&self) -> u32 {
        let number = self.cpu.as_deref().and_then(|cpu| cpu.strip_prefix("sm_"));
        let number = number.map(|number| number.trim_end_matches(char::is_alphabetic));
        number.and_then(|number| number.parse().ok()).unwrap_or(DEFAULT_NVIDIA_GENERATION)
    }

    /// Stated here because asking a target machine would take longer than lowering a small module.
    pub fn data_layout(&self) -> &'static str {
        match self.architecture {
            Architecture::X86_64 => {
                "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
            }
            Architecture::Nvptx if self.is_nvptx32() => {
                "e-p:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
            }
            Architecture::Nvptx => "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64",
            Architecture::Amdgpu => {
                "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-\
                 p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-\
                 v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
            }
            Architecture::Spirv if self.is_amd() => {
                "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n32:64-\
                 S32-G1-P4-A0"
            }
            Architecture::Spirv => {
                "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-\
                 n8:16:32:64-G1"
            }
        }
    }

    /// The address space of the globals that LLVM's conventions ask for, such as `llvm.used`.
    pub fn global_space(&self) -> u16 {
        matches!(self.architecture, Architecture::Amdgpu | Architecture::Spirv).into()
    }

    pub fn stack_space(&self) -> u16 {
        if self.architecture == Architecture::Amdgpu { 5 } else { 0 }
    }

    /// The type of a pointer to anywhere, as LLVM IR spells it.
    pub fn generic_pointer(&self) -> &'static str {
        if self.architecture == Architecture::Spirv { "ptr addrspace(4)" } else { "ptr" }
    }

    /// That of a function that is no kernel, as LLVM IR spells it.
    pub fn function_convention(&self) -> &'static str {
        if self.architecture == Architecture::Spirv { "spir_func" } else { "ccc" }
    }

    pub fn emit(&self, module: &Module, format: Format) -> Result<Vec<u8>> {
        let file_type = match format {
            Format::Text | Format::Bitcode => return self.emit_ir(module, format),
            Format::Assembly => FileType::Assembly,
            Format::Object if self.architecture == Architecture::Nvptx => {
                return Err(Error::general("NVIDIA's machine code needs ptxas; use -S to get PTX for it"));
            }
            Format::Object => FileType::Object,
        };
        let machine = self.target_machine().ok_or_else(|| {
            Error::general(format!("only CIR and LLVM IR can be emitted for the target '{}'", self.triple))
        })?;
        machine.set_asm_verbosity(true);
        self.optimize(module, Some(&machine))?;
        let output =
            raw::catch_errors(module.get_context(), || machine.write_to_memory_buffer(module, file_type));
        let output = output.map_err(Error::general)?.map_err(|error| Error::general(error.to_string()))?;
        Ok(output.as_slice().to_vec())
    }

    fn emit_ir(&self, module: &Module, format: Format) -> Result<Vec<u8>> {
        if self.optimization > Optimization::O0 {
            self.optimize(module, self.target_machine().as_ref())?;
        }
        Ok(match format {
            Format::Bitcode => module.write_bitcode_to_memory().as_slice().to_vec(),
            _ => text::print(module),
        })
    }

    pub fn optimize(&self, module: &Module, machine: Option<&TargetMachine>) -> Result<()> {
        let pipeline = match self.optimization {
            _ if self.is_opencl() => spirv_target::PIPELINE,
            Optimization::O0 => c"default<O0>",
            Optimization::O1 => c"default<O1>",
            Optimization::O2 => c"default<O2>",
            Optimization::O3 => c"default<O3>",
        };
        let options = PassBuilderOptions::create();
        let thorough = self.optimization >= Optimization::O2;
        options.set_loop_unrolling(thorough);
        options.set_loop_interleaving(thorough);
        options.set_loop_vectorization(thorough);
        options.set_loop_slp_vectorization(thorough);
        raw::catch_errors(module.get_context(), || raw::run_passes(module, pipeline, machine, &options))
            .map_err(Error::general)
    }

    pub fn code_generation_level(&self) -> OptimizationLevel {
        match self.optimization {
            _ if self.is_opencl() => OptimizationLevel::None,
            Optimization::O0 => OptimizationLevel::None,
            Optimization::O1 => OptimizationLevel::Less,
            Optimization::O2 => OptimizationLevel::Default,
            Optimization::O3 => OptimizationLevel::Aggressive,
        }
    }

    /// `None` for the targets that we emit no code for.
    pub fn target_machine(&self) -> Option<TargetMachine> {
        let parts = InitializationConfig { disassembler: false, ..InitializationConfig::default() };
        let mut features = self.features.clone();
        let default_cpu = match self.architecture {
            Architecture::X86_64 => {
                targets::Target::initialize_x86(&parts);
                "x86-64".to_owned()
            }
            Architecture::Nvptx if !self.is_nvptx32() => {
                targets::Target::initialize_nvptx(&parts);
                features.retain(|feature| !feature.starts_with("+ptx"));
                features
                    .push(format!("+ptx{}", ptx_version::for_processor(self).max(self.least_ptx_version)));
                format!("sm_{DEFAULT_NVIDIA_GENERATION}")
            }
            Architecture::Amdgpu => {
                targets::Target::initialize_amd_gpu(&parts);
                DEFAULT_AMD_PROCESSOR.to_owned()
            }
            Architecture::Spirv if self.is_opencl() => {
                spirv_target::initialize();
                String::new()
            }
            Architecture::Nvptx | Architecture::Spirv => return None,
        };
        let triple = TargetTriple::create(&self.triple);
        targets::Target::from_triple(&triple).ok()?.create_target_machine(
            &triple,
            self.cpu.as_ref().unwrap_or(&default_cpu),
            &features.join(","),
            self.code_generation_level(),
            if self.relocation == Relocation::Static { RelocMode::Static } else { RelocMode::PIC },
            CodeModel::Default,
        )
    }
}
