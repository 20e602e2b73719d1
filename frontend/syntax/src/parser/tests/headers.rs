//! The system's C headers and the bundled ones must parse whole, bodies included.

use std::path::Path;

use super::{dumps, unit_with};
use crate::preprocessor::{Options, Prelude};
use crate::{Language, Unit};

const C_HEADERS: &str =
    "assert.h ctype.h dirent.h errno.h fcntl.h fenv.h getopt.h inttypes.h limits.h locale.h
    malloc.h math.h pthread.h sched.h setjmp.h signal.h stdarg.h stdint.h stdio.h stdlib.h string.h strings.h
    sys/mman.h sys/resource.h sys/stat.h sys/time.h sys/types.h time.h unistd.h wchar.h";

/// Sema embeds the bundled headers, and this crate cannot depend on sema.
fn bundled_header(name: &str) -> Option<&'static str> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../include").join(name);
    Some(std::fs::read_to_string(path).ok()?.leak())
}

fn headers(language: Language) -> Unit {
    let source: String =
        C_HEADERS.split_whitespace().map(|header| format!("#include <{header}>\n")).collect();
    unit_with(
        &source,
        &Options { prelude: Prelude::Runtime, bundled_headers: bundled_header, ..Options::new(language) },
    )
}

/// An error is dumped as `<line:column message>`.
fn first_error(dump: &str) -> Option<&str> {
    dump.split('<')
        .skip(1)
        .find(|rest| rest.split_once(':').is_some_and(|(line, _)| line.parse::<u32>().is_ok()))
}

#[test]
fn headers_parse_in_every_language() {
    for language in [Language::C, Language::Cxx, Language::Cuda, Language::Hip] {
        let dump = dumps(&headers(language)).concat();
        assert_eq!(first_error(&dump), None, "{language:?}");
        assert!(dump.contains("fprintf: fn("));
    }
}
