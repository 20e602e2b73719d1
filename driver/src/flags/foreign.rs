//! The flags that build files pass to nvcc, hipcc and gcc, and what each comes to in chevronc's own.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use self::Meaning::{Choice, HostFlags, Ignored, IgnoredWithValue, OptionsFiles, Renamed, Same, Unsupported};
use super::spelling::value_of;
use super::{Persona, response};
use crate::failure::Failure;

enum Meaning {
    /// A correct program does the same without it. A value can only be attached, with `=`.
    Ignored,
    IgnoredWithValue,
    /// It stands for these flags.
    Same(&'static str),
    /// Its value goes to this flag.
    Renamed(&'static str),
    /// Each of its values stands for some flags.
    Choice(&'static [(&'static str, &'static str)]),
    /// Its value is a list of flags for the host's compiler, which chevronc is too.
    HostFlags,
    OptionsFiles,
    /// With what to do instead.
    Unsupported(&'static str),
}

/// Each entry starts with its names, without their dashes.
const FLAGS: &[(&str, Meaning)] = &[
    // nvcc
    ("dc device-c", Same("-c -fgpu-rdc")),
    ("dw device-w", Same("-c -fno-gpu-rdc")),
    ("rdc relocatable-device-code", Choice(&[("true", "-fgpu-rdc"), ("false", "-fno-gpu-rdc")])),
    ("fmad", Choice(&[("true", ""), ("false", "-ffp-contract=off")])),
    ("m machine", Choice(&[("64", "")])),
    ("G device-debug debug", Same("-g")),
    ("noeh no-exceptions", Same("-fno-exceptions")),
    ("preprocess", Same("-E")),
    ("disable-warnings", Same("-w")),
    ("V", Same("--version")),
    ("optimize", Renamed("-O")),
    ("define-macro", Renamed("-D")),
    ("undefine-macro", Renamed("-U")),
    ("include-path", Renamed("-I")),
    ("system-include", Renamed("--isystem")),
    ("pre-include", Renamed("--include")),
    ("library", Renamed("-l")),
    ("library-path", Renamed("-L")),
    ("linker-options", Renamed("--Xlinker")),
    ("Xcompiler compiler-options", HostFlags),
    ("optf options-file", OptionsFiles),
    ("cudart cudadevrt t threads split-compile dopt keep-dir", IgnoredWithValue),
    ("Xptxas ptxas-options Xnvlink nvlink-options Xcudafe Xfatbin maxrregcount", IgnoredWithValue),
    ("ftz prec-div prec-sqrt diag-suppress diag-warn diag-error", IgnoredWithValue),
    ("link m64 res-usage resource-usage src-in-ptx source-in-ptx", Ignored),
    ("expt-relaxed-constexpr extended-lambda expt-extended-lambda restrict", Ignored),
    ("dlto dlink-time-opt extra-device-vectorization no-compress nodlink no-device-link", Ignored),
    ("forward-unknown-to-host-compiler forward-unknown-to-host-linker allow-unsupported-compiler", Ignored),
    ("keep save-temps v verbose Wno-deprecated-gpu-targets", Ignored),
    ("run run-args", Unsupported("'chevronc run FILE... -- ARGUMENTS' compiles and runs")),
    ("optix-ir", Unsupported("-ptx, -cubin and -fatbin give the device's code alone")),
    ("cuda", Unsupported("-emit-cir and -emit-llvm show the host's code")),
    ("odir output-directory", Unsupported("name the result with -o")),
    // hipcc and clang
    ("amdgpu-target", Renamed("--arch")),
    ("hip-link fhip-new-launch-api nogpulib nocudalib", Ignored),
    ("fgpu-flush-denormals-to-zero parallel-jobs offload-compress", Ignored),
    ("stdlib", Choice(&[("libstdc++", "")])),
    // gcc
    ("nostdinc++", Same("--no-cxx-headers")),
    ("rdynamic", Same("-Xlinker --export-dynamic")),
    ("s", Same("-Xlinker --strip-all")),
    (
        "fdiagnostics-color",
        Choice(&[("always", "-fcolor-diagnostics"), ("never", "-fno-color-diagnostics"), ("auto", "")]),
    ),
    ("fPIE fpie pie pthread pipe pedantic fuse-ld flto fno-lto fmessage-length", Ignored),
    ("funroll-loops ftree-vectorize finline-functions fno-inline fno-math-errno fno-plt", Ignored),
    ("fomit-frame-pointer fno-omit-frame-pointer ffunction-sections fdata-sections", Ignored),
    ("fstrict-aliasing fno-common fvisibility-inlines-hidden fno-stack-protector", Ignored),
    (
        "fstack-protector fstack-protector-strong fstack-protector-all fstack-clash-protection fcf-protection",
        Ignored,
    ),
    ("fsigned-char fsized-deallocation fno-threadsafe-statics fno-semantic-interposition", Ignored),
    ("fasynchronous-unwind-tables funwind-tables fpermissive pedantic-errors Qunused-arguments", Ignored),
    (
        "ftemplate-depth ftemplate-backtrace-limit fconstexpr-depth fconstexpr-steps fdiagnostics-show-option",
        Ignored,
    ),
    ("mtune msse msse2 msse3 mssse3 msse4.1 msse4.2 mavx mavx2 mfma", Ignored),
];

/// What may follow nvcc's `-Werror`. Only the first is about warnings that chevronc has.
const ERROR_KINDS: &[&str] = &[
    "all-warnings",
    "cross-execution-space-call",
    "reorder",
    "deprecated-declarations",
    "default-stream-launch",
    "missing-launch-bounds",
    "ext-lambda-captures-this",
];

pub fn names() -> impl Iterator<Item = &'static str> {
    FLAGS.iter().flat_map(|(names, _)| names.split(' '))
}

/// The arguments that take the place of `flag`, if it is another compiler's. Its value may be taken from `rest`.
pub fn translate(
    flag: &OsStr,
    name: &str,
    attached: Option<&OsStr>,
    rest: &mut VecDeque<OsString>,
) -> Result<Option<Vec<OsString>>, Failure> {
    if let Some(options) = flag.as_bytes().strip_prefix(b"-Wl,") {
        let options = options.split(|&byte| byte == b',');
        return Ok(Some(
            options.map(|option| OsString::from_vec([b"--Xlinker=", option].concat())).collect(),
        ));
    }
    match (name, attached) {
        ("Werror", _) => return Ok(Some(error_flag(attached, rest))),
        ("fdiagnostics-color", None) => return Ok(Some(words("-fcolor-diagnostics"))),
        _ => {}
    }
    let Some((_, meaning)) = FLAGS.iter().find(|(names, _)| names.split(' ').any(|known| known == name))
    else {
        return Ok(None);
    };
    let mut value = || value_of(flag, attached, rest);
    Ok(Some(match meaning {
        Ignored => Vec::new(),
        IgnoredWithValue => value().map(|_| Vec::new())?,
        Same(_) if attached.is_some() => return Ok(None),
        Same(flags) => words(flags),
        Renamed(ours) => vec![[ours.as_ref(), OsStr::new("="), &value()?].into_iter().collect()],
        Choice(choices) => choose(name, &value()?, choices)?,
        HostFlags => host_flags(&value()?)?,
        OptionsFiles => {
            let files = split_list(&value()?).into_iter().map(|file| response::read(file.as_ref()));
            files.collect::<Result<Vec<_>, _>>()?.concat()
        }
        Unsupported(help) => {
            return Err(
                Failure::usage(format!("nvcc's '{}' is not supported", flag.display())).with_help(*help)
            );
        }
    }))
}

/// Whether commas part this value of one of chevronc's own flags, as they do for nvcc.
pub fn takes_list(flag: &str, value: &OsStr) -> bool {
    let is_nvcc = Persona::current() == Persona::Nvcc;
    match flag {
        "-D" | "-U" | "-I" | "-L" | "-l" | "--isystem" | "--include" => is_nvcc,
        // A linker would refuse `-rpath,FOLDER`, so that can only be a list.
        "--Xlinker" => {
            let first = value.as_bytes().split(|&byte| byte == b',').next().unwrap_or_default();
            is_nvcc || first.starts_with(b"-") && !first.contains(&b'=')
        }
        _ => false,
    }
}

/// A comma belongs to an item if it follows a backslash or is inside double quotes.
pub fn split_list(list: &OsStr) -> Vec<OsString> {
    let (mut items, mut item, mut is_quoted) = (Vec::new(), Vec::new(), false);
    for &byte in list.as_bytes() {
        is_quoted ^= byte == b'"';
        match byte {
            b',' if item.pop_if(|last| *last == b'\\').is_none() && !is_quoted => {
                items.push(std::mem::take(&mut item));
            }
            _ => item.push(byte),
        }
    }
    items.push(item);
    items.into_iter().filter(|item| !item.is_empty()).map(OsString::from_vec).collect()
}

fn words(flags: &str) -> Vec<OsString> {
    flags.split_whitespace().map(OsString::from).collect()
}

fn choose(name: &str, value: &OsStr, choices: &[(&str, &str)]) -> Result<Vec<OsString>, Failure> {
    let chosen = choices.iter().find(|(choice, _)| value == *choice);
    chosen.map(|(_, flags)| words(flags)).ok_or_else(|| {
        let choices = choices.iter().map(|&(choice, _)| choice).collect::<Vec<_>>().join(" or ");
        Failure::usage(format!("invalid value '{}' for '-{name}': write {choices}", value.display()))
    })
}

/// nvcc hands each item to a shell, so spaces part flags too. CMake puts quotes around the whole list.
fn host_flags(list: &OsStr) -> Result<Vec<OsString>, Failure> {
    let bytes = list.as_bytes();
    let unquoted = bytes.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\""));
    let list = OsStr::from_bytes(unquoted.filter(|inside| !inside.contains(&b'"')).unwrap_or(bytes));
    let items = split_list(list).into_iter().map(|item| response::split(item.as_bytes(), "-Xcompiler"));
    Ok(items.collect::<Result<Vec<_>, _>>()?.concat())
}

/// gcc's `-Werror` stands alone or names a warning, and nvcc's is followed by kinds of warning.
fn error_flag(attached: Option<&OsStr>, rest: &mut VecDeque<OsString>) -> Vec<OsString> {
    let are_kinds = |list: &OsStr| {
        list.to_str().is_some_and(|list| list.split(',').all(|kind| ERROR_KINDS.contains(&kind)))
    };
    if let Some(name) = attached.filter(|name| !are_kinds(name)) {
        return vec![[OsStr::new("-W=error="), name].into_iter().collect()];
    }
    let kinds = attached.map(OsStr::to_owned).or_else(|| rest.pop_front_if(|next| are_kinds(next)));
    let covers_all = kinds.is_none_or(|kinds| split_list(&kinds).iter().any(|kind| kind == ERROR_KINDS[0]));
    words(if covers_all { "-W=error" } else { "" })
}
