//! Reads the values of the flags that name GPUs.

use chevronc_abi::{Model, capability_of};
use chevronc_cir::Dialect;

use crate::flags::Persona;
use crate::target::{OffloadArch, Runtime};

const NATIVE: &str = "native";

/// One device side to build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    pub device: OffloadArch,
    /// nvcc's virtual architecture, which the source sees in place of the device's own.
    pub virtual_architecture: Option<String>,
}

impl Code {
    pub fn new(device: OffloadArch) -> Self {
        Self { device, virtual_architecture: None }
    }

    pub fn of_capability(capability: u32) -> Self {
        Self::new(OffloadArch::from_name(&format!("sm_{capability}")).expect("the capability is a model's"))
    }

    /// The architecture that the macros describe.
    pub fn source(&self) -> Option<String> {
        self.virtual_architecture.clone().or_else(|| self.device.architecture())
    }
}

/// What one value of a flag names.
#[derive(Clone, Debug)]
pub struct Named {
    pub text: String,
    pub meaning: Meaning,
    is_order: bool,
}

#[derive(Clone, Debug)]
pub enum Meaning {
    /// Nothing, since chevronc does not look for GPUs.
    Native,
    /// Every GPU that NVIDIA's toolkit serves.
    All,
    /// The first of each major version.
    AllMajor,
    One(Code),
}

impl Named {
    pub fn cpu() -> Self {
        Self { text: "cpu".into(), meaning: Meaning::One(Code::new(OffloadArch::Cpu)), is_order: true }
    }

    pub fn is_order(&self) -> bool {
        self.is_order
    }

    pub fn is_nvidia(&self) -> bool {
        match &self.meaning {
            Meaning::Native => false,
            Meaning::All | Meaning::AllMajor => true,
            Meaning::One(code) => code.device.runtime() == Runtime::Vendor(Dialect::Cuda),
        }
    }

    /// The same GPU, with code that is compiled for the virtual architecture `source`.
    pub fn compiled_as(mut self, source: &Named) -> Result<Self, String> {
        let (Meaning::One(code), Meaning::One(virtual_code)) = (&mut self.meaning, &source.meaning) else {
            return Ok(self);
        };
        let (Some(model), Some(architecture)) = (code.device.model(), virtual_code.source()) else {
            return Ok(self);
        };
        if !model.runs(&architecture) {
            return Err(format!("code for {} does not run on {}", source.text, self.text));
        }
        code.virtual_architecture = Some(architecture);
        Ok(self)
    }
}

/// A value of `--offload-arch`, which is hipcc's flag too, and then only a request for one of the vendors' GPUs.
pub fn order(text: &str) -> Result<Named, String> {
    if text == NATIVE || Persona::current() != Persona::Chevronc {
        let named = request(text)?;
        let is_own = matches!(&named.meaning, Meaning::One(code) if code.device.runtime() == Runtime::Own);
        return Ok(Named { is_order: is_own, ..named });
    }
    let meaning = Meaning::One(Code::new(OffloadArch::from_name(text)?));
    Ok(Named { text: text.into(), meaning, is_order: true })
}

pub fn request(text: &str) -> Result<Named, String> {
    let meaning = match text {
        NATIVE => Meaning::Native,
        "all" => Meaning::All,
        "all-major" => Meaning::AllMajor,
        _ => Meaning::One(requested_gpu(text)?),
    };
    Ok(Named { text: text.into(), meaning, is_order: false })
}

/// Books name GPUs that no toolkit has served for years. The oldest model takes their place.
fn requested_gpu(text: &str) -> Result<Code, String> {
    let name = text.replace("compute_", "sm_").replace("lto_", "sm_");
    match capability_of(&name) {
        Some(10..Model::OLDEST_CAPABILITY) => Ok(Code::of_capability(Model::OLDEST_CAPABILITY)),
        _ => OffloadArch::from_name(&name).map(Code::new),
    }
}

/// A value of `-gencode`.
#[derive(Clone, Debug)]
pub struct CodeChoice(pub Vec<Named>);

impl CodeChoice {
    /// Reads `arch=compute_80,code=sm_80`, where the code may be a list in quotes or brackets.
    pub fn parse(text: &str) -> Result<Self, String> {
        let values_after = |key| {
            let (_, rest) = text.split_once(key).unwrap_or_default();
            let words = rest.split(['"', '\\', '[', ']', ',']).filter(|word| !word.is_empty());
            words.take_while(|word| !word.contains('=')).map(request).collect::<Result<Vec<_>, _>>()
        };
        let (sources, codes) = (values_after("arch=")?, values_after("code=")?);
        let ([source], [_, ..]) = (&sources[..], &codes[..]) else {
            return Err("write it as in arch=compute_80,code=sm_80".into());
        };
        codes.into_iter().map(|code| code.compiled_as(source)).collect::<Result<_, _>>().map(Self)
    }
}
