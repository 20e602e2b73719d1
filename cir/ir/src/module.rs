//! A module: one side of one translation unit, with everything that later stages need to compile it.

use crate::{Constants, DebugTable, Names, SymbolId, Symbols, Types, keywords};

#[derive(Clone, Debug)]
pub struct Module {
    /// The source file's name.
    pub name: String,
    pub stage: Stage,
    pub target: Target,
    pub language: Language,
    /// `None` for plain C and C++.
    pub offload: Option<Offload>,
    /// The source was compiled with C++ exceptions enabled.
    pub exceptions: bool,
    /// The `-O` that the source was compiled with, from 0 to 3.
    pub optimization_level: u8,
    /// Functions that run before `main`, and after it.
    pub constructors: Vec<Structor>,
    pub destructors: Vec<Structor>,
    /// Each `asm` at file scope.
    pub assembly: Vec<String>,
    pub names: Names,
    pub types: Types,
    pub constants: Constants,
    pub symbols: Symbols,
    /// Present under `-g`.
    pub debug: Option<DebugTable>,
}

impl Module {
    /// An empty C++ module at the `source` stage.
    pub fn new(name: impl Into<String>, target: Target) -> Module {
        Module {
            name: name.into(),
            stage: Stage::Source,
            target,
            language: Language::Cxx,
            offload: None,
            exceptions: false,
            optimization_level: 0,
            constructors: Vec::new(),
            destructors: Vec::new(),
            assembly: Vec::new(),
            names: Names::default(),
            types: Types::default(),
            constants: Constants::default(),
            symbols: Symbols::default(),
            debug: None,
        }
    }

    pub fn is_device(&self) -> bool {
        self.offload.as_ref().is_some_and(|offload| offload.side == Side::Device)
    }

    /// # Panics
    /// If the module has no debug information.
    pub fn debug_mut(&mut self) -> &mut DebugTable {
        self.debug.as_mut().expect("the module has debug information")
    }
}

keywords! {
    /// How far a module has come. Compilation resumes from there when it is read back.
    pub enum Stage {
        /// As generated: language address spaces, records passed by value, no registration code.
        Source,
        /// What `-emit-cir` prints: the target's ABI is explicit, and control flow is still structured.
        Abi,
        /// What the back ends read: a function is one region of blocks and branches.
        Flat,
    }
}

keywords! {
    pub enum Language { C, Cxx }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub triple: String,
    /// Such as `sm_90` or `gfx90a`.
    pub cpu: Option<String>,
    /// Such as `+ptx87`.
    pub features: Vec<String>,
    pub relocation: Relocation,
    /// Of AMD's code objects: 4, 5 or 6, if one was asked for.
    pub code_object_version: Option<u32>,
}

impl Target {
    pub const HOST_TRIPLE: &str = "x86_64-unknown-linux-gnu";

    /// `-mcode-object-version=none`: the code suits each version, and asks at run time which it has been linked for.
    pub const NO_CODE_OBJECT_VERSION: u32 = 0;

    pub fn new(triple: impl Into<String>) -> Target {
        Target {
            triple: triple.into(),
            cpu: None,
            features: Vec::new(),
            relocation: Relocation::default(),
            code_object_version: None,
        }
    }

    pub fn host() -> Target {
        Target::new(Target::HOST_TRIPLE)
    }

    /// The version of AMD's code objects, if the code ends up on AMD's GPUs, as SPIR-V of AMD's flavour does.
    pub fn amd_code_object_version(&self) -> Option<u32> {
        let is_amd = self.architecture() == Some(Architecture::Amdgpu) || self.triple.ends_with("amdhsa");
        is_amd.then(|| self.code_object_version.unwrap_or(6))
    }

    /// `None` if the triple names a machine that chevronc does not compile for. The verifier rejects those.
    pub fn architecture(&self) -> Option<Architecture> {
        match self.triple.split('-').next()? {
            "x86_64" => Some(Architecture::X86_64),
            "nvptx" | "nvptx64" => Some(Architecture::Nvptx),
            "spirv64" => Some(Architecture::Spirv),
            name if name == "amdgcn" || name.starts_with("amdgpu") => Some(Architecture::Amdgpu),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    X86_64,
    Nvptx,
    Amdgpu,
    Spirv,
}

keywords! {
    #[derive(Default)]
    pub enum Relocation {
        Static,
        /// Position-independent code, with no promise about what it is linked into: `-cc1`'s default.
        #[default]
        Unspecified,
        /// `-fPIC`
        Pic,
        /// `-fPIE`
        Pie,
    }
}

/// How a CUDA or HIP unit was compiled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offload {
    pub dialect: Dialect,
    pub side: Side,
    /// `-target-sdk-version`, which selects among the generations of CUDA's runtime interface.
    pub sdk_version: Option<SdkVersion>,
    /// `-cuid`, which tells this unit's local symbols from another's.
    pub unit_id: Option<String>,
    /// `-fgpu-rdc`
    pub relocatable_device_code: bool,
    /// What the registration pass is to register. That pass takes it out.
    pub image: Option<DeviceImage>,
}

impl Offload {
    pub fn new(dialect: Dialect, side: Side) -> Offload {
        Offload {
            dialect,
            side,
            sdk_version: None,
            unit_id: None,
            relocatable_device_code: false,
            image: None,
        }
    }

    /// How the unit's id appears in symbol names: the first half of its MD5 digest, as clang writes it.
    pub fn unit_hash(&self) -> Option<String> {
        let digest = md5::compute(self.unit_id.as_ref()?);
        Some(format!("{:x}", u128::from_le_bytes(digest.0) as u64))
    }
}

keywords! {
    pub enum Dialect { Cuda, Hip }
}

keywords! {
    pub enum Side { Host, Device }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SdkVersion {
    pub major: u32,
    pub minor: u32,
}

impl std::str::FromStr for SdkVersion {
    type Err = std::num::ParseIntError;

    /// Reads `12`, `12.3` or `12.3.1`. No interface depends on a third number.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut numbers = text.split('.').map(str::parse);
        let mut next = || numbers.next().unwrap_or(Ok(0));
        Ok(SdkVersion { major: next()?, minor: next()? })
    }
}

impl std::fmt::Display for SdkVersion {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}.{}", self.major, self.minor)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeviceImage {
    /// Another object file supplies it, under a well-known symbol.
    External,
    Embedded(Vec<u8>),
}

/// A module constructor or destructor. Constructors with lower priorities run first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Structor {
    pub function: SymbolId,
    pub priority: u16,
}

impl Structor {
    pub const DEFAULT_PRIORITY: u16 = 65535;
}
