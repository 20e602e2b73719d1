//! A folder in the shape of the vendors' SDKs, for builds in which gcc compiles or links too, and for CMake.

use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::failure::{Failure, reason};
use crate::image::toolkit;
use crate::output::{self, Destination};
use crate::{link, program};

const COMPILERS: [&str; 2] = ["nvcc", "hipcc"];

/// Tells such a folder from a vendor's.
const MARK: &str = "include/chevronc";
/// How the names of the GPU headers start. The others would hide the host compiler's own.
const GPU_HEADERS: &[&str] = &[
    "builtin_types",
    "chevronc/",
    "cooperative_groups",
    "cu",
    "device_",
    "driver_",
    "hip/",
    "math_",
    "nvrtc",
    "vector_",
];

pub fn write(folder: &Path) -> Result<(), Failure> {
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) && !folder.join(MARK).is_dir() {
        return Err(Failure::usage(format!("'{}' already holds other files", folder.display()))
            .with_help("name a new folder, or one that 'chevronc generate sdk' has made"));
    }
    write_headers(folder)?;
    // Each is the whole runtime, and a linker takes it from the first that it meets.
    for library in program::VENDOR_RUNTIMES {
        link::archive_runtime(&place(folder, &format!("lib64/lib{library}.a"))?)?;
    }
    replace_link(Path::new("lib64"), &folder.join("lib"))?;
    let chevronc = env::current_exe()
        .map_err(|error| Failure::error(format!("cannot find chevronc's own file: {}", reason(&error))))?;
    COMPILERS.iter().try_for_each(|name| replace_link(&chevronc, &place(folder, &format!("bin/{name}"))?))
}

/// Fills the folder `include` inside `folder`.
pub fn write_headers(folder: &Path) -> Result<(), Failure> {
    let is_exported = |name: &str| GPU_HEADERS.iter().any(|start| name.starts_with(start));
    for (name, text) in chevronc_sema::bundled_headers().filter(|(name, _)| is_exported(name)) {
        Destination::File(place(folder, &format!("include/{name}"))?).write(text.as_bytes())?;
    }
    Ok(())
}

/// The folder through whose link this process was started.
pub fn current() -> Option<PathBuf> {
    let called_as = env::args_os().next()?;
    let link = match called_as.as_bytes().contains(&b'/') {
        true => PathBuf::from(called_as),
        false => toolkit::on_path(called_as.to_str()?)?,
    };
    link.parent()?.join("..").canonicalize().ok().filter(|folder| folder.join(MARK).is_dir())
}

/// What `nvcc -v` says of its SDK. CMake reads from it the folders, the default GPU, where the system's linker finds
/// the runtime and, on the last line, how to link.
pub fn description(folder: &Path) -> String {
    let top = folder.display();
    format!(
        r#"#$ TOP={top}
#$ NVVMIR_LIBRARY_DIR={top}/nvvm/libdevice
#$ PATH={top}/bin
#$ INCLUDES="-I{top}/include"
#$ LIBRARIES="-L{top}/lib64"
#$ nvcc -arch compute_70
ld "-L{top}/lib64"
#$ nvcc "-L{top}/lib64" -lcudadevrt -lcudart_static
"#
    )
}

/// Makes the folders that lead to a file.
fn place(folder: &Path, name: &str) -> Result<PathBuf, Failure> {
    let file = folder.join(name);
    let parent = file.parent().expect("it was joined to a folder");
    fs::create_dir_all(parent).map_err(|error| output::cannot_write(parent, &error))?;
    Ok(file)
}

fn replace_link(target: &Path, link: &Path) -> Result<(), Failure> {
    let removed = fs::remove_file(link);
    let removed =
        removed.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) });
    removed.and_then(|()| symlink(target, link)).map_err(|error| output::cannot_write(link, &error))
}
