//! Finds an installation of libstdc++, by looking at folders and without running a compiler.

use std::path::{Path, PathBuf};

const SYSTEM_PREFIX: &str = "/usr";
/// Every libstdc++ has this header, in the folder of those that depend on the target.
const TARGET_MARKER: &str = "bits/c++config.h";

/// One version of libstdc++.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CxxLibrary {
    /// In the order in which they are searched.
    pub include_folders: [PathBuf; 3],
    /// The folder that holds `include` and `lib`.
    prefix: PathBuf,
    /// As its folder spells it: `12`, or `15.2.0`.
    pub version: String,
}

impl CxxLibrary {
    pub const SHARED_NAME: &str = "libstdc++.so.6";

    /// The newest that the distribution has installed.
    pub fn of_system() -> Option<Self> {
        Self::all_under(Path::new(SYSTEM_PREFIX)).pop()
    }

    /// Those that are installed under `prefix`, oldest first.
    pub fn all_under(prefix: &Path) -> Vec<Self> {
        // Distributions, and GCC built from its source.
        let mut candidates = versions_in(&prefix.join("include/c++"));
        if candidates.is_empty() {
            // conda-forge has had two layouts.
            for target in targets_in(&prefix.join("lib/gcc")) {
                let versions = versions_in(&target).into_iter();
                candidates.extend(versions.map(|(version, folder)| (version, folder.join("include/c++"))));
            }
            for target in targets_in(prefix) {
                candidates.extend(versions_in(&target.join("include/c++")));
            }
        }
        candidates.sort_by_key(|(version, _)| version_numbers(version));
        candidates.into_iter().filter_map(|(version, headers)| Self::at(prefix, version, headers)).collect()
    }

    /// The shared library, unless it is the system's, which the linker and the loader find by themselves.
    pub fn own_shared_library(&self) -> Option<PathBuf> {
        if self.prefix == Path::new(SYSTEM_PREFIX) {
            return None;
        }
        let beside_headers = self.include_folders[0].ancestors().nth(2).map(Path::to_owned);
        let folders = ["lib64", "lib"].map(|name| self.prefix.join(name)).into_iter().chain(beside_headers);
        folders.map(|folder| folder.join(Self::SHARED_NAME)).find(|library| library.exists())
    }

    fn at(prefix: &Path, version: String, headers: PathBuf) -> Option<Self> {
        let has_marker = |folder: &PathBuf| folder.join(TARGET_MARKER).exists();
        let multiarch = Some(prefix.join("include/x86_64-linux-gnu/c++").join(&version)).filter(has_marker);
        let for_target = multiarch.or_else(|| targets_in(&headers).into_iter().find(has_marker))?;
        let backward = headers.join("backward");
        Some(Self { include_folders: [headers, for_target, backward], prefix: prefix.into(), version })
    }
}

/// Each with its name.
fn subfolders(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path()))).collect()
}

fn versions_in(folder: &Path) -> Vec<(String, PathBuf)> {
    subfolders(folder).into_iter().filter(|(name, _)| !version_numbers(name).is_empty()).collect()
}

/// The folders that are named for the host, as `x86_64-redhat-linux` is.
fn targets_in(folder: &Path) -> Vec<PathBuf> {
    let is_host = |name: &str| name.starts_with("x86_64-") && name.contains("linux");
    let mut targets: Vec<_> =
        subfolders(folder).into_iter().filter(|(name, _)| is_host(name)).map(|(_, path)| path).collect();
    targets.sort();
    targets
}

/// Empty for a name such as `v1`, which is libc++'s.
fn version_numbers(version: &str) -> Vec<u32> {
    version.split('.').map_while(|number| number.parse().ok()).collect()
}
