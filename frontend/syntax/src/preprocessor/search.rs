//! Finds and reads headers. Each path is tried on the disk at most once.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use chevronc_diagnostics::SourceText;
use rustc_hash::{FxHashMap, FxHashSet};

use super::stamp::Stamp;
use super::{BundledHeaders, Options, Origin, missing_header};
use crate::lexer::Lexeme;
use crate::spelling;
use crate::unit::Language;

const PLATFORM_FOLDERS: [&str; 3] = ["/usr/local/include", "/usr/include/x86_64-linux-gnu", "/usr/include"];

/// Stands for the folder of the bundled headers in their names.
pub(super) const BUNDLED_FOLDER: &str = "<chevronc>";

/// A folder that holds one of these belongs to a vendor's SDK.
const SDK_MARKERS: [&str; 2] = ["crt/host_defines.h", "hip/hip_version.h"];

impl Options {
    /// Whether a file that has been read under this name is a bundled header, or lies in a system folder.
    pub fn is_system_header(&self, name: &Path) -> bool {
        let fixed = PLATFORM_FOLDERS.iter().chain([&BUNDLED_FOLDER]).map(Path::new);
        let chosen = self.system_folders.iter().chain(self.cxx_folders()).map(PathBuf::as_path);
        fixed.chain(chosen).any(|folder| name.starts_with(folder))
    }

    fn cxx_folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.cxx_library.iter().flat_map(|library| &library.include_folders)
    }
}

/// A file on the disk that a unit includes, or finds with `__has_include`.
#[derive(Clone, Debug)]
pub struct Header {
    pub path: PathBuf,
    pub is_system: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ContentId(usize);

/// A header's text, and what is known about it under any of its names.
pub(super) struct Content {
    pub text: SourceText,
    /// The name of a macro whose being defined makes the whole header empty.
    pub guard: Option<Lexeme>,
    /// Whether it has said `#pragma once`.
    pub is_once: bool,
    /// A bundled or a given header has none.
    pub stamp: Option<Stamp>,
    /// Whether it has been opened from one of the user's folders.
    pub is_read_as_users: bool,
}

#[derive(Clone)]
pub(super) struct Found {
    pub content: ContentId,
    pub path: PathBuf,
    pub origin: Origin,
    /// Where in the search path an `#include_next` in this header goes on.
    pub next_folder: usize,
}

/// What the search has tried since [`Headers::start_log`], each thing once.
#[derive(Default)]
pub(super) struct Probes {
    /// In the order in which they were first found.
    pub found: Vec<Found>,
    positions: FxHashMap<Box<OsStr>, usize>,
    /// In system folders.
    pub missing: Vec<(PathBuf, Origin)>,
    known_missing: FxHashSet<Box<OsStr>>,
    /// Those whose search started in the user's folders, even if there are none.
    pub searched_names: BTreeSet<String>,
}

impl Probes {
    fn note_found(&mut self, header: &Found) {
        if !self.positions.contains_key(header.path.as_os_str()) {
            self.positions.insert(header.path.as_os_str().into(), self.found.len());
            self.found.push(header.clone());
        }
    }

    fn note_missing(&mut self, path: PathBuf, origin: Origin) {
        if matches!(origin, Origin::ThirdParty | Origin::Platform)
            && self.known_missing.insert(path.as_os_str().into())
        {
            self.missing.push((path, origin));
        }
    }
}

pub(super) struct Headers {
    folders: Vec<(PathBuf, Origin)>,
    /// The position of the bundled headers among `folders`.
    pub bundled_folder: usize,
    bundled_headers: BundledHeaders,
    contents: Vec<Content>,
    given: FxHashMap<String, ContentId>,
    by_path: FxHashMap<Box<OsStr>, Option<ContentId>>,
    /// Keyed by device and inode.
    by_identity: FxHashMap<(u64, u64), ContentId>,
    /// In the order in which they were found.
    pub on_disk: Vec<Header>,
    log: Option<Probes>,
}

impl Headers {
    pub fn new(options: &Options, language: Language) -> Self {
        // Makefiles name the C library's folder and the vendors' out of habit. Neither may hide a bundled header.
        let is_extra = |folder: &&PathBuf| {
            PLATFORM_FOLDERS.iter().all(|platform| *folder != Path::new(platform))
                && options.cxx_folders().all(|library| *folder != library)
        };
        let is_sdk = |folder: &&PathBuf| SDK_MARKERS.iter().any(|marker| folder.join(marker).exists());
        let (sdks, own): (Vec<_>, Vec<_>) = options.include_folders.iter().filter(is_extra).partition(is_sdk);
        let third_party = sdks.into_iter().chain(options.system_folders.iter().filter(is_extra));

        let mut folders: Vec<_> = own.into_iter().map(|folder| (folder.clone(), Origin::User)).collect();
        let bundled_folder = folders.len();
        folders.push((BUNDLED_FOLDER.into(), Origin::Library));
        folders.extend(third_party.map(|folder| (folder.clone(), Origin::ThirdParty)));

        if language.is_cxx() {
            folders.extend(options.cxx_folders().map(|folder| (folder.clone(), Origin::Platform)));
        }
        folders.extend(PLATFORM_FOLDERS.map(|folder| (folder.into(), Origin::Platform)));
        let mut headers = Self {
            folders,
            bundled_folder,
            bundled_headers: options.bundled_headers,
            contents: Vec::new(),
            given: FxHashMap::default(),
            by_path: FxHashMap::default(),
            by_identity: FxHashMap::default(),
            on_disk: Vec::new(),
            log: None,
        };
        for (name, text) in &options.given_headers {
            let content = headers.add(text.clone(), None);
            headers.given.entry(name.clone()).or_insert(content);
        }
        headers
    }

    /// One of [`Options::given_headers`].
    pub fn given(&self, name: &str) -> Option<Found> {
        let content = *self.given.get(name)?;
        Some(Found { content, path: path_of(name), origin: Origin::User, next_folder: 0 })
    }

    pub fn content(&self, id: ContentId) -> &Content {
        &self.contents[id.0]
    }

    pub fn content_mut(&mut self, id: ContentId) -> &mut Content {
        &mut self.contents[id.0]
    }

    /// The header at a path that has been tried before.
    pub fn content_at(&self, path: &Path) -> Option<&Content> {
        Some(self.content((*self.by_path.get(path.as_os_str())?)?))
    }

    pub fn is_read_as_users(&self, file: Stamp) -> bool {
        self.by_identity.get(&file.identity).is_some_and(|&id| self.content(id).is_read_as_users)
    }

    pub fn user_folders(&self) -> &[(PathBuf, Origin)] {
        &self.folders[..self.bundled_folder]
    }

    pub fn system_folders(&self) -> &[(PathBuf, Origin)] {
        &self.folders[self.bundled_folder..]
    }

    /// A header of the user's can call itself a system header, but that moves it to no other folder.
    pub fn is_in_system_folder(&self, header: &Found) -> bool {
        header.origin != Origin::User && header.next_folder > self.bundled_folder
    }

    pub fn start_log(&mut self, first: &Found) {
        self.log.insert(Probes::default()).note_found(first);
    }

    pub fn position_in_log(&self, path: &Path) -> Option<usize> {
        self.log.as_ref()?.positions.get(path.as_os_str()).copied()
    }

    pub fn end_log(&mut self) -> Probes {
        self.log.take().unwrap_or_default()
    }

    /// Learns of a system header from the cache, as if it had been found. It is not read.
    pub fn adopt(&mut self, path: &Path, stamp: Option<Stamp>, size: usize) -> &mut Content {
        let id = match (self.by_path.get(path.as_os_str()), stamp) {
            (Some(&Some(known)), _) => return self.content_mut(known),
            (_, None) => self.load_bundled(path).expect("this build wrote the cache"),
            (_, Some(stamp)) => {
                self.on_disk.push(Header { path: path.into(), is_system: true });
                let known = self.by_identity.get(&stamp.identity).copied();
                known.unwrap_or_else(|| self.add(SourceText::on_disk(path.into(), size), Some(stamp)))
            }
        };
        self.by_path.insert(path.as_os_str().into(), Some(id));
        self.content_mut(id)
    }

    pub fn search_everywhere(&mut self, name: &str) -> io::Result<Option<Found>> {
        if let Some(log) = self.log.as_mut().filter(|log| !log.searched_names.contains(name)) {
            log.searched_names.insert(name.into());
        }
        self.search(name, 0)
    }

    /// Looks in the search path from position `first` on.
    pub fn search(&mut self, name: &str, first: usize) -> io::Result<Option<Found>> {
        for index in first..self.folders.len() {
            let (folder, origin) = &self.folders[index];
            // A distribution may put a vendor's headers beside the C library's. They do not fit the bundled ones.
            if *origin == Origin::Platform && missing_header::belongs_to_vendor(name) {
                break;
            }
            if let Some(found) = self.try_path(folder.join(path_of(name)), *origin, index + 1)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    pub fn try_path(
        &mut self,
        path: PathBuf,
        origin: Origin,
        next_folder: usize,
    ) -> io::Result<Option<Found>> {
        let content = match self.by_path.get(path.as_os_str()) {
            Some(&known) => known,
            None => {
                let content =
                    if origin == Origin::Library { self.load_bundled(&path) } else { self.load(&path)? };
                self.by_path.insert(path.as_os_str().into(), content);
                if content.is_some() && origin != Origin::Library {
                    self.on_disk.push(Header { path: path.clone(), is_system: origin != Origin::User });
                }
                content
            }
        };
        let Some(content) = content else {
            if let Some(log) = &mut self.log {
                log.note_missing(path, origin);
            }
            return Ok(None);
        };
        let found = Found { content, path, origin, next_folder };
        if let Some(log) = &mut self.log {
            log.note_found(&found);
        }
        Ok(Some(found))
    }

    fn load_bundled(&mut self, path: &Path) -> Option<ContentId> {
        let name = path.strip_prefix(BUNDLED_FOLDER).ok()?.to_str()?;
        Some(self.add((self.bundled_headers)(name)?.into(), None))
    }

    fn load(&mut self, path: &Path) -> io::Result<Option<ContentId>> {
        use io::ErrorKind::{InvalidFilename, InvalidInput, NotADirectory, NotFound};
        let file = match File::open(path) {
            Err(error)
                if matches!(error.kind(), NotFound | NotADirectory | InvalidFilename | InvalidInput) =>
            {
                return Ok(None);
            }
            file => file?,
        };
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            return Ok(None);
        }
        let stamp = Stamp::new(&metadata);
        if let Some(&known) = self.by_identity.get(&stamp.identity) {
            return Ok(Some(known));
        }
        // Reading exactly the known size takes one system call, and a device file counts as empty.
        let mut bytes = vec![0; metadata.len() as usize];
        (&file).read_exact(&mut bytes)?;
        Ok(Some(self.add(SourceText::decode(bytes), Some(stamp))))
    }

    fn add(&mut self, text: SourceText, stamp: Option<Stamp>) -> ContentId {
        let id = ContentId(self.contents.len());
        self.contents.push(Content { text, guard: None, is_once: false, stamp, is_read_as_users: false });
        self.by_identity.extend(stamp.map(|stamp| (stamp.identity, id)));
        id
    }
}

pub(super) fn is_bundled(path: &Path) -> bool {
    path.as_os_str().as_bytes().starts_with(BUNDLED_FOLDER.as_bytes())
}

/// The path that a header's name spells, byte for byte.
pub(super) fn path_of(name: &str) -> PathBuf {
    OsStr::from_bytes(&spelling::to_bytes(name)).into()
}
