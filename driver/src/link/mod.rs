//! Makes an executable or a library: compiles the sources to objects, and has the system's `cc` or `ar` join them.

pub mod changed;
mod compiler_path;
pub mod objects;
mod runtime;
mod vendor;

use std::ffi::{OsStr, OsString};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use chevronc_cir::{Dialect, Module, Side, Stage};
use chevronc_llvm::Format;

use self::changed::Linked;
pub use self::runtime::archive as archive_runtime;
use crate::dependencies::Prerequisites;
use crate::failure::{Failure, reason};
use crate::flags::{Invocation, Linking, Part, Product};
use crate::image::{release, toolkit};
use crate::input::{Input, Kind};
use crate::output::{self, Destination};
use crate::program;
use crate::scratch::Scratch;
use crate::settings::Settings;
use crate::stand_in::{self, StandIn};
use crate::target::Runtime;

const LINKER: &str = "cc";
const ARCHIVER: &str = "ar";
/// What compiled code and the runtime may call. A program records only those that it uses.
const SYSTEM_LIBRARIES: &[&str] = &["-Wl,--as-needed", "-l:libstdc++.so.6", "-lm", "-pthread", "-ldl"];
pub const ATOMIC_LIBRARY: &str = "libatomic.so.1";
const LIBRARY_FOLDERS: [&str; 3] = ["/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib"];

pub fn main(invocation: &Invocation, linking: &Linking) -> Result<(), Failure> {
    let output = invocation.output.as_deref().unwrap_or(Path::new(match linking.product {
        Product::Executable | Product::SharedLibrary => "a.out",
        Product::Archive => "a.a",
        Product::DeviceLink => "a_dlink.o",
    }));
    if Destination::named(output) == Destination::StandardOutput {
        return Err(Failure::usage("a program cannot be written to standard output"));
    }
    invocation.inputs.iter().try_for_each(|input| output::refuse_to_overwrite(output, input))?;
    if linking.product == Product::DeviceLink {
        let mut nothing = Module::new("device link", invocation.settings.host.clone());
        nothing.stage = Stage::Flat;
        let object = chevronc_cranelift::compile(&nothing).expect("an empty module needs no LLVM");
        return Destination::named(output).write(&object);
    }
    let objects = compile(invocation, linking, Some(output))?;
    link(invocation, linking, objects, output)
}

/// One object for each source. `-MD` writes its rule for `result`, if there is to be one.
pub fn compile(
    invocation: &Invocation,
    linking: &Linking,
    result: Option<&Path>,
) -> Result<Vec<Vec<u8>>, Failure> {
    let times = &invocation.settings.times;
    let compiled = program::compile_sources(invocation, |job, module| {
        let optimization = invocation.settings.optimization_of(&module);
        let object = linking.backend.suited_to(&module).compile(
            module,
            optimization,
            |module| {
                times.measure(Side::Host, "Cranelift", || {
                    crate::bug::in_module(module, |it| chevronc_cranelift::compile(it))
                })
            },
            |mut module| job.emit(&mut module, Format::Object),
        )?;
        Ok((object, job.headers().to_vec()))
    })?;
    let (objects, headers): (Vec<_>, Vec<_>) = compiled.into_iter().unzip();
    if let Some(result) = result.filter(|_| invocation.dependencies.accompany_result() && !objects.is_empty())
    {
        let sources = invocation.inputs.iter().filter(|input| input.kind != Kind::LinkerInput);
        let units = sources.zip(headers.iter().map(Vec::as_slice));
        Prerequisites::of(units, &invocation.dependencies).write_beside(result, invocation)?;
    }
    Ok(objects)
}

pub fn link(
    invocation: &Invocation,
    linking: &Linking,
    objects: Vec<Vec<u8>>,
    output: &Path,
) -> Result<(), Failure> {
    let scratch = Scratch::new()?;
    let files = write_inputs(&invocation.inputs, objects, &scratch)?;
    if linking.product == Product::Archive {
        return output::replace(output, |file| archive(&files, file));
    }
    let mut linker = Command::new(LINKER);
    linker.args((linking.product == Product::SharedLibrary).then_some("-shared"));
    linker.args(linking.library_folders.iter().map(|folder| joined("-L", folder)));
    let parts = arguments_for(&linking.parts, &files);
    let images = &invocation.settings.images;
    let runtime = objects::wanted_runtime(&files).unwrap_or(invocation.settings.runtime());
    let searched = [&files[..], &named_libraries(linking)].concat();
    let mut linked = Linked::Own;
    match runtime {
        Runtime::Vendor(dialect) => {
            let library = toolkit::find_vendor_runtime(dialect, images, &linking.library_folders)?;
            linked = Linked::Vendor(dialect, release::of_library(&library));
            linker
                .args(parts)
                .args(vendor::companions(&linking.parts, &library))
                .args(found_in_place(library))
        }
        Runtime::Own if linking.product == Product::SharedLibrary => {
            linker.args(parts).args(runtime::for_shared_library(output, &scratch)?)
        }
        // The runtime's variables come first, so that a program's huge array cannot push them out of reach.
        Runtime::Own => linker
            .args(runtime::for_executable(&scratch, compiler_path::is_wanted(linking, &searched))?)
            .args(parts),
    };
    linker.args(stand_in::object_naming_device(&invocation.settings, &scratch)?);
    let doubts = changed::check(&searched, &linked, images)?;
    linker.args(doubts.arguments).args(further_libraries(&invocation.settings));
    linker.args(SYSTEM_LIBRARIES).args(linking.has_openmp.then_some("-lgomp"));
    let replace_output = || output::replace(output, |file| run_linker(linker.arg("-o").arg(file)));
    invocation.settings.times.measure(Side::Host, "link", replace_output).map_err(|failure| {
        let for_device = || objects::lack_device_symbol(&files).then(|| program::DEVICE_LINK_HELP.to_owned());
        let for_vendor = || vendor::help(&files).filter(|_| runtime != Runtime::Own);
        match doubts.help.or_else(for_device).or_else(for_vendor) {
            Some(help) => failure.with_help(help),
            None => failure,
        }
    })?;
    if let Linked::Vendor(Dialect::Hip, Some(rocm)) = linked {
        vendor::warn_of_unloadable_code(&files, rocm, invocation.settings.diagnostics);
    }
    if let Some(stand_in) = invocation.settings.stand_in.clone().or_else(|| StandIn::recorded_in(output)) {
        stand_in.announce(invocation.settings.diagnostics);
    }
    Ok(())
}

/// The arguments for a shared library that the program is to find where it is now.
fn found_in_place(library: PathBuf) -> [OsString; 5] {
    let folder = library.parent().expect("it was found in a folder").into();
    [library.into(), "-Xlinker".into(), "-rpath".into(), "-Xlinker".into(), folder]
}

/// The files that `-l` finds in the folders of `-L`.
fn named_libraries(linking: &Linking) -> Vec<PathBuf> {
    let find = |name: &OsStr| {
        let name = name.to_string_lossy();
        let files = match name.strip_prefix(':') {
            Some(file) => vec![file.to_owned()],
            None => vec![format!("lib{name}.so"), format!("lib{name}.a")],
        };
        let folders = linking.library_folders.iter();
        folders.flat_map(|folder| files.iter().map(|file| folder.join(file))).find(|file| file.is_file())
    };
    let libraries = linking.parts.iter().filter_map(|part| match part {
        Part::Library(name) if !program::is_vendor_runtime(name) => find(name),
        _ => None,
    });
    libraries.collect()
}

/// These come before the system's, and a program records only those that it uses.
fn further_libraries(settings: &Settings) -> Vec<OsString> {
    let mut arguments = vec![OsString::from("-Wl,--as-needed")];
    arguments.extend(settings.own_cxx_library().into_iter().flat_map(found_in_place));
    // Atomic operations on 16 bytes call it. Not every system has it.
    let has_atomic = LIBRARY_FOLDERS.iter().any(|folder| Path::new(folder).join(ATOMIC_LIBRARY).exists());
    arguments.extend(has_atomic.then(|| joined("-l:", ATOMIC_LIBRARY)));
    arguments
}

/// Returns a file for each input. An object is named after its source, since the linker's messages show that name.
fn write_inputs(inputs: &[Input], objects: Vec<Vec<u8>>, scratch: &Scratch) -> Result<Vec<PathBuf>, Failure> {
    let mut objects = objects.into_iter();
    let file_of = |(index, input): (usize, &Input)| {
        if input.kind == Kind::LinkerInput {
            return Ok(as_argument(&input.path));
        }
        let mut name = joined(&format!("{index}-"), input.path.file_name().unwrap_or_default());
        name.push(".o");
        let file = scratch.join(name);
        output::write_in_place(&file, &objects.next().expect("each source gave an object")).map(|()| file)
    };
    inputs.iter().enumerate().map(file_of).collect()
}

/// The order is kept, since options such as `--whole-archive` cover what follows them. nvcc searches libraries after
/// all files, so those that were named earlier are named again.
fn arguments_for(parts: &[Part], files: &[PathBuf]) -> Vec<OsString> {
    let arguments = |part: &Part| match part {
        Part::Input(index) => vec![files[*index].clone().into()],
        Part::Library(name) if program::is_vendor_runtime(name) => Vec::new(),
        Part::Library(name) => vec![joined("-l", name)],
        Part::LinkerOption(option) => vec!["-Xlinker".into(), option.clone()],
    };
    let last_file = parts.iter().rposition(|part| matches!(part, Part::Input(_))).unwrap_or(0);
    let early = parts[..last_file].iter().filter(|part| matches!(part, Part::Library(_)));
    let as_needed = Part::LinkerOption("--as-needed".into());
    parts.iter().chain([&as_needed]).chain(early).flat_map(arguments).collect()
}

/// `cc` would take `@name` for a file of flags, and `-name` for a flag.
fn as_argument(file: &Path) -> PathBuf {
    match file.as_os_str().as_encoded_bytes().first() {
        Some(b'@' | b'-') => Path::new(".").join(file),
        _ => file.into(),
    }
}

fn joined(flag: &str, value: impl AsRef<OsStr>) -> OsString {
    [flag.as_ref(), value.as_ref()].into_iter().collect()
}

fn archive(members: &[PathBuf], file: &Path) -> Result<(), Failure> {
    // `q` keeps members of the same name, and `D` leaves out times and owners.
    run(Command::new(ARCHIVER).arg("qcsD").arg(file).args(members), "archiver", "install binutils")
}

fn run_linker(linker: &mut Command) -> Result<(), Failure> {
    run(linker, "linker", "install gcc or clang; 'chevronc run' needs no linker for sources")
}

/// The tool shows its own messages.
fn run(tool: &mut Command, role: &str, how_to_get: &str) -> Result<(), Failure> {
    let status = tool.status().map_err(|error| {
        let name = tool.get_program().display();
        Failure::error(format!("cannot run the {role} '{name}': {}", reason(&error))).with_help(how_to_get)
    })?;
    match status.signal() {
        Some(libc::SIGINT) => Err(Failure::Reported),
        _ if status.success() => Ok(()),
        _ => Err(Failure::error("linking failed")),
    }
}
