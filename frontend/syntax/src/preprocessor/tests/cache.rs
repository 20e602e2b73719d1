//! The cache changes nothing but the time.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use chevronc_diagnostics::{Colour, Diagnostic, Renderer};
use tempfile::TempDir;

use crate::preprocessor::{CxxLibrary, HeaderCache, Input, MacroFlag, Options, preprocess};
use crate::{Language, TokenId, Unit};

const LIBRARY: &[(&str, &str)] = &[
    (
        "system/a.h",
        "#ifndef A_H\n#define A_H\n#include <bits/detail.h>\n#define TWICE(x, ...) x x __VA_OPT__(#x)\n\
         #if defined(FAST) && FAST > 1\nfast\n#endif\nint a(WIDTH) >>= TWICE(DETAIL, 1);\n#endif\n",
    ),
    (
        "system/b.h",
        "#pragma once\n#include <a.h>\n#pragma pack(push, 2)\nb { TWICE('b') }\n#pragma pack(pop)\n",
    ),
    ("system/counter.h", "counter __COUNTER__\n"),
    ("system/optional.h", "#if __has_include(<bits/extra.h>)\nextra\n#endif\n"),
    ("system/shield.h", "#pragma push_macro(\"N\")\n#undef N\nshield N\n#pragma pop_macro(\"N\")\n"),
    ("later/bits/detail.h", "#pragma once\n#define DETAIL 1.5\ndetail __FILE__ __LINE__\n"),
];

struct Site {
    folder: TempDir,
    options: Options,
}

impl Site {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let options = Options {
            include_folders: vec![path("own")],
            system_folders: vec![path("system"), path("later")],
            cache: Some(HeaderCache { folder: path("cache"), size_limit: u64::MAX, build: "1".into() }),
            ..Options::new(Language::Cxx)
        };
        let site = Self { folder, options };
        site.write(LIBRARY);
        site
    }

    /// Waits, since a file that has only just changed is not cached.
    fn write(&self, files: &[(&str, &str)]) {
        for (name, text) in files {
            let path = self.folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        std::thread::sleep(Duration::from_millis(40));
    }

    fn cache(&mut self) -> &mut HeaderCache {
        self.options.cache.as_mut().unwrap()
    }

    fn entries(&self) -> Vec<PathBuf> {
        let entries = self.folder.path().join("cache").read_dir().into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// Checks that the cache makes no difference, and returns how many runs were new to it.
    #[track_caller]
    fn misses(&self, source: &str) -> usize {
        let input = Input::new(self.folder.path().join("main.cpp"), source.to_owned());
        let (unit, messages) = preprocess(&input, &self.options);
        let (plain, plain_messages) = preprocess(&input, &Options { cache: None, ..self.options.clone() });
        let (ours, expected) = (describe(&unit, &messages), describe(&plain, &plain_messages));
        assert_eq!(ours.lines().zip(expected.lines()).find(|(ours, expected)| ours != expected), None);
        assert_eq!(ours.len(), expected.len());
        self.options.cache.as_ref().unwrap().save(&unit);
        unit.unsaved_runs.iter().filter(|entry| entry.is_new()).count()
    }
}

/// All that a later phase can learn from a unit.
fn describe(unit: &Unit, messages: &[Diagnostic]) -> String {
    let renderer = Renderer::new(&unit.sources, Colour::Never);
    let mut text: String = messages.iter().map(|message| renderer.render(message)).collect();
    writeln!(text, "{:?} {}", unit.headers, unit.symbols.count()).unwrap();
    for run in &unit.header_runs {
        writeln!(text, "{:?} {:?}", run.tokens, run.bracket_pairs().collect::<Vec<_>>()).unwrap();
    }
    let step = 1 + unit.tokens.len() / 500;
    for (index, token) in unit.tokens.iter().enumerate() {
        let id = TokenId::new(index);
        writeln!(text, "{token:?} {} {:?} {:?}", unit.spelling(id), unit.packing(id), unit.visibility(id))
            .unwrap();
        if index % step == 0 {
            text += &renderer.render(&Diagnostic::error(token.location, "here"));
        }
    }
    text
}

const BOTH: &str = "#include <a.h>\n#include <b.h>\nTWICE(mine)";

#[test]
fn runs_are_reused_whatever_stands_between_them() {
    let site = Site::new();
    assert_eq!(site.misses(BOTH), 2);
    assert_eq!(site.misses(BOTH), 0);
    let busy = "#define N 1\nfirst N {\n#include <a.h>\n#define M(x) x\nb M(DETAIL)\n#include <b.h>\n}\n#include <b.h>";
    assert_eq!(site.misses(busy), 0);
    assert_eq!(site.misses("#include <a.h>\n#include <counter.h>"), 1);
    assert_eq!(site.misses("#include <b.h>\n#include <a.h>"), 1);
}

#[test]
fn the_standard_library_comes_back_as_it_was_read() {
    let mut site = Site::new();
    let resources =
        std::process::Command::new("clang-22").arg("-print-resource-dir").output().unwrap().stdout;
    site.options.system_folders = vec![Path::new(str::from_utf8(&resources).unwrap().trim()).join("include")];
    site.options.cxx_library = Some(CxxLibrary::of_system().expect("the tests need libstdc++"));
    let source =
        "#include <cstdio>\nint size;\n#include <vector>\n#define BLOCK 4\n#include <cassert>\nassert(EOF)";
    assert_eq!(site.misses(source), 3);
    assert_eq!(site.misses(&format!("int value_type;\n{source}")), 0);
}

#[test]
fn a_macro_that_a_header_tests_gets_a_variant() {
    let mut site = Site::new();
    let variants = ["", "#define FAST 1\n", "#define FAST 2\n", "#define LEVEL 2\n#define FAST LEVEL\n"];
    for expected in [2, 0] {
        for macros in variants {
            assert_eq!(site.misses(&format!("{macros}{BOTH}")), expected, "{macros}");
        }
    }
    assert_eq!(site.misses(&format!("#define LEVEL 1\n#define FAST LEVEL\n{BOTH}")), 2);
    assert_eq!(site.misses("#include <a.h>\n#undef TWICE\n#include <b.h>"), 1);
    assert_eq!(site.misses("#include <a.h>\n#undef A_H\n#include <b.h>"), 1);
    site.options.macros.push(MacroFlag::Define("FAST=2".into()));
    assert_eq!(site.misses(BOTH), 0);
}

#[test]
fn a_header_may_put_a_users_macro_aside() {
    let site = Site::new();
    for expected in [1, 0] {
        assert_eq!(site.misses("#define N 3\n#include <shield.h>\nN"), expected);
    }
}

#[test]
fn the_counter_goes_on_from_where_it_is() {
    let site = Site::new();
    for expected in [1, 0] {
        assert_eq!(site.misses("#include <counter.h>\n__COUNTER__"), expected);
        assert_eq!(site.misses("__COUNTER__\n#include <counter.h>\n__COUNTER__"), expected);
    }
}

#[test]
fn a_changed_header_is_read_again() {
    let site = Site::new();
    site.misses(BOTH);
    let path = site.folder.path().join("later/bits/detail.h");
    let time = path.metadata().unwrap().modified().unwrap();
    fs::write(&path, LIBRARY[5].1.replace("1.5", "2.5")).unwrap();
    fs::File::open(&path).unwrap().set_modified(time).unwrap();
    site.write(&[]);
    assert_eq!([site.misses(BOTH), site.misses(BOTH)], [2, 0]);
}

#[test]
fn a_header_that_appears_is_found() {
    let site = Site::new();
    let source = "#include <optional.h>\n#include <a.h>";
    assert_eq!(site.misses(source), 2);
    site.write(&[("system/bits/detail.h", "earlier")]);
    assert_ne!(site.misses(source), 0);
    site.write(&[("later/bits/extra.h", "")]);
    assert_eq!([site.misses(source), site.misses(source)], [2, 0]);
    site.write(&[("own/bits/detail.h", "own")]);
    site.misses(source);
}

#[test]
fn a_header_that_appears_among_the_platforms_is_found() {
    let mut site = Site::new();
    let mut library = CxxLibrary::of_system().expect("the tests need libstdc++");
    library.include_folders = ["system", "empty", "later"].map(|name| site.folder.path().join(name));
    (site.options.cxx_library, site.options.system_folders) = (Some(library), Vec::new());
    site.write(&[("system/bits/other.h", "")]);
    assert_eq!([site.misses(BOTH), site.misses(BOTH)], [2, 0]);
    site.write(&[("empty/bits/detail.h", "earlier")]);
    assert_eq!([site.misses(BOTH), site.misses(BOTH)], [2, 0]);
    site.write(&[("system/bits/detail.h", "earliest")]);
    assert_eq!([site.misses(BOTH), site.misses(BOTH)], [2, 0]);
}

#[test]
fn nothing_of_the_users_is_kept() {
    let site = Site::new();
    site.write(&[
        ("own/mine.h", "#pragma GCC system_header\n#include \"beside.h\""),
        ("own/beside.h", "beside"),
        ("system/calls_back.h", "#include <beside.h>"),
        ("system/warns.h", "#warning old"),
        ("system/dated.h", "__TIME__"),
        ("system/packs.h", "#pragma pack(1)"),
    ]);
    for source in [
        "#include <mine.h>",
        "#define WIDTH long\n#include <a.h>",
        "#include <calls_back.h>",
        "#include <warns.h>\n#include <a.h>",
        "#include <dated.h>",
        "#include <packs.h>\nfield",
        "#pragma pack(4)\n#include <b.h>",
        "#include \"later/bits/detail.h\"\n#include <a.h>",
    ] {
        site.misses(source);
        assert_eq!(site.entries().len(), 0, "{source}");
    }
}

#[test]
fn a_header_that_the_user_has_read_already_is_not_replayed() {
    let site = Site::new();
    site.misses(BOTH);
    site.misses(&format!("#include \"later/bits/detail.h\"\n{BOTH}"));
    site.misses(&format!("#define WIDTH long\n{BOTH}"));
    site.misses(&format!("#pragma pack(1)\n{BOTH}"));
    assert_eq!(site.misses(BOTH), 0);
}

#[test]
fn another_build_or_edition_has_entries_of_its_own() {
    let mut site = Site::new();
    site.misses(BOTH);
    site.cache().build = "2".into();
    assert_eq!(site.misses(BOTH), 2);
    site.options.standard = Some(crate::Standard::Cxx20);
    assert_eq!(site.misses(BOTH), 2);
}

#[test]
fn a_damaged_entry_is_replaced() {
    let site = Site::new();
    let source = "#include <b.h>";
    site.misses(source);
    let [entry] = &site.entries()[..] else { panic!("one run gives one entry") };
    let sound = fs::read(entry).unwrap();
    for position in (0..sound.len()).step_by(97) {
        let mut flipped = sound.clone();
        flipped[position] ^= 4;
        for damaged in [&flipped, &sound[..position]] {
            fs::write(entry, damaged).unwrap();
            assert_eq!(site.misses(source), 1);
            assert_eq!(fs::read(entry).unwrap(), sound);
        }
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_no_error() {
    let mut site = Site::new();
    site.cache().folder = site.folder.path().join("system/a.h/cache");
    assert_eq!([site.misses(BOTH), site.misses(BOTH)], [2, 2]);
}

#[test]
fn the_oldest_entries_make_room() {
    let mut site = Site::new();
    site.misses("#include <b.h>");
    let oldest = site.entries().remove(0);
    let limit = 3 * oldest.metadata().unwrap().len();
    site.cache().size_limit = limit;
    site.write(&[("cache/notes.txt", "")]);
    for build in 2..8 {
        site.cache().build = build.to_string();
        assert_eq!([site.misses("#include <b.h>"), site.misses("#include <b.h>")], [1, 0]);
        site.write(&[]);
    }
    assert_eq!(site.entries().iter().map(|entry| entry.metadata().unwrap().len()).sum::<u64>(), limit);
    assert!(!oldest.exists() && site.folder.path().join("cache/notes.txt").exists());
}

#[test]
fn an_index_is_derived_once() {
    let (fresh, without_index) = (Site::new(), Site::new());
    without_index.misses(BOTH);
    for site in [fresh, without_index] {
        for derived in [vec![7, 8], vec![9]] {
            let (unit, _) = preprocess(&Input::new("main.cpp", BOTH), &site.options);
            assert_eq!(unit.header_run_at(TokenId(0)).unwrap().index(|| derived), [7, 8]);
            site.options.cache.as_ref().unwrap().save(&unit);
        }
        assert_eq!(site.misses(BOTH), 0);
    }
}
