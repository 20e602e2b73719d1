//! Turns the options of NVRTC and hipRTC into settings. Most are nvcc's or clang's, which the command line knows.
//!
//! An architecture is a request, as it is of nvcc: the source sees that GPU's macros, and the code is the CPU's, since
//! the program's runtime is ours. `--gpu-image` asks for the GPU's own code.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use chevronc_abi::rtc::{Interface, Product, Request};
use chevronc_cir::{Architecture, Dialect};
use chevronc_llvm::Format;
use chevronc_syntax::Language;

use crate::failure::Failure;
use crate::flags::{self, DriverFlags, bare_name};
use crate::input::Kind;
use crate::settings::{Goal, Settings, Sides};
use crate::target::{OffloadArch, Runtime};

const ARCHITECTURE_OPTIONS: &str = "arch gpu-architecture offload-arch amdgpu-target mcpu";
/// NVRTC's own options without which a correct program does the same. A value can only be attached, with `=`.
const IGNORED: &str = "no-source-include device-int128 device-float128 \
    minimal no-cache pch create-pch use-pch pch-dir pch-verbose pch-messages instantiate-templates-in-pch \
    Ofc Ofast-compile ewp extensible-whole-program frandom-seed brief-diag brief-diagnostics err-no no-err-no \
    display-error-number no-display-error-number opt-info optimization-info jtd jump-table-density \
    modify-stack-limit split-compile gen-opt-lto";
/// These would print something in place of the reply.
const REFUSED: &str = "h help V version";

pub struct Plan {
    pub settings: Settings,
    pub kind: Kind,
    /// What LLVM is to make, unless the GPU has no such code as was asked for.
    pub format: Option<Format>,
    pub has_ptx: bool,
}

#[derive(Default)]
struct Options {
    /// For the command line.
    flags: Vec<OsString>,
    architecture: Option<String>,
    wants_gpu_image: bool,
    defaults_to_device: bool,
}

impl Plan {
    pub fn new(request: &Request) -> Result<Self, Failure> {
        let options = Options::read(request)?;
        let named = options.architecture.as_deref();
        let device = named.map(|name| device_named(name, request.interface)).transpose()?;
        let has_ptx = device.as_ref().is_some_and(|device| is_for(device, Architecture::Nvptx));
        let is_for_gpu = options.wants_gpu_image
            || request.product != Product::Module
            || device.as_ref().is_some_and(|device| is_for(device, Architecture::Spirv));

        let mut arguments = own_flags(request);
        match named {
            Some(name) if is_for_gpu => {
                arguments.push(format!("--offload-arch={}", name.replace("compute_", "sm_")))
            }
            None if is_for_gpu => {
                return Err(
                    Failure::usage("--gpu-image needs a GPU").with_help("name one with --gpu-architecture")
                );
            }
            _ => arguments.extend(flags_for_cpu(request, named)),
        }
        let arguments: Vec<OsString> =
            arguments.into_iter().map(OsString::from).chain(options.flags).collect();
        let mut settings = parse(&arguments)?;
        settings.gpu.defaults_to_device = options.defaults_to_device;

        let is_virtual = named.is_some_and(|name| name.starts_with("compute_"));
        let format = match request.product {
            Product::Cubin => (has_ptx && !is_virtual).then_some(Format::Object),
            _ if has_ptx && is_for_gpu => Some(Format::Assembly),
            _ => Some(Format::Object),
        };
        let language = if request.interface == Interface::Nvrtc { Language::Cuda } else { Language::Hip };
        Ok(Self { settings, kind: Kind::Source(language), format, has_ptx })
    }
}

impl Options {
    fn read(request: &Request) -> Result<Self, Failure> {
        let mut options = Self::default();
        let mut rest = request.options.iter().map(|option| option.as_bytes().trim_ascii());
        while let Some(option) = rest.next() {
            let text = String::from_utf8_lossy(option);
            let name = if text.starts_with('-') { bare_name(&text) } else { "" };
            let is_among = |names: &str| names.split(' ').any(|known| known == name);
            let is_off = text.ends_with("=false");
            match name {
                _ if option.is_empty() || is_among(IGNORED) => {}
                _ if is_among(REFUSED) => return Err(not_an_option(&text)),
                _ if is_among(ARCHITECTURE_OPTIONS) => {
                    let attached = text.split_once('=').map(|(_, value)| value.to_owned());
                    let value =
                        attached.or_else(|| rest.next().map(|next| String::from_utf8_lossy(next).into()));
                    options.architecture =
                        Some(value.ok_or_else(|| Failure::usage(format!("'{text}' needs a value")))?);
                }
                "gpu-image" => options.wants_gpu_image = true,
                "default-device" | "device-as-default-execution-space" => options.defaults_to_device = true,
                "builtin-move-forward" if is_off => options.flags.push("-D__CHEVRONC_NO_MOVE_FORWARD".into()),
                "builtin-initializer-list" if is_off => {
                    options.flags.push("-D__CHEVRONC_NO_INITIALIZER_LIST".into())
                }
                "builtin-move-forward" | "builtin-initializer-list" => {}
                "G" | "device-debug" => options.flags.extend(["-g".into(), "-O0".into()]),
                _ => options.flags.extend(words(option)),
            }
        }
        // HIP's gcnArchName is this on a device that plays no GPU.
        options.architecture.take_if(|name| name == "cpu" || name == "native");
        Ok(options)
    }
}

/// One option may hold a flag, a space and its value, as in `-I include`.
fn words(option: &[u8]) -> Vec<OsString> {
    let word = |bytes: &[u8]| OsStr::from_bytes(bytes).to_owned();
    match option.iter().position(|&byte| byte == b' ').map(|space| option.split_at(space)) {
        Some((flag @ (b"-I" | b"-D" | b"-U" | b"-include" | b"-isystem"), value)) => {
            vec![word(flag), word(value.trim_ascii())]
        }
        _ => vec![word(option)],
    }
}

fn device_named(name: &str, interface: Interface) -> Result<OffloadArch, Failure> {
    let (foreign, example) = match interface {
        Interface::Nvrtc => (Dialect::Hip, "sm_90"),
        Interface::Hiprtc => (Dialect::Cuda, "gfx90a"),
    };
    let device =
        OffloadArch::from_name(name).ok().filter(|device| device.runtime() != Runtime::Vendor(foreign));
    device.ok_or_else(|| {
        Failure::usage(format!("invalid architecture '{name}'"))
            .with_help(format!("name one such as {example}"))
    })
}

fn is_for(device: &OffloadArch, architecture: Architecture) -> bool {
    matches!(device, OffloadArch::Gpu(target) if target.architecture() == Some(architecture))
}

/// The program's options come after these, and so override them. `-` stands for the source.
fn own_flags(request: &Request) -> Vec<String> {
    let mut flags = ["-xcuda", "-", "--cuda-device-only", "-c", "-fPIC", "-O2"].map(String::from).to_vec();
    match request.interface {
        Interface::Hiprtc => flags.push("-D__HIPCC_RTC__".into()),
        Interface::Nvrtc => {
            flags.extend(flags::version_macros().into_iter().chain(["-D__CUDACC_RTC__".into()]))
        }
    }
    flags
}

/// The code has the warps of the program's device, and by default the macros of the GPU that it plays.
fn flags_for_cpu(request: &Request, named: Option<&str>) -> Vec<String> {
    let played =
        Some(request.architecture.as_str()).filter(|name| device_named(name, request.interface).is_ok());
    let mut flags = vec!["--offload-arch=cpu".to_owned(), format!("--warp-size={}", request.warp_size)];
    flags.extend(named.or(played).map(|name| format!("--arch={name}")));
    flags.extend(request.adds_checks.then(|| "--check".to_owned()));
    flags
}

fn parse(arguments: &[OsString]) -> Result<Settings, Failure> {
    let (flags, matches) = flags::parse::<DriverFlags>(arguments, flags::HELP)?;
    let invocation = flags.invocation(&matches)?;
    if let Some(file) = invocation.inputs.get(1) {
        return Err(not_an_option(&file.path.to_string_lossy()));
    }
    let settings = invocation.settings;
    if invocation.output.is_some()
        || settings.goal != Goal::Llvm(Format::Object)
        || settings.sides != Sides::Device
    {
        return Err(Failure::usage("an option asks for something other than an image"));
    }
    Ok(settings)
}

fn not_an_option(text: &str) -> Failure {
    Failure::usage(format!("'{text}' is no option for compiling at run time"))
}
