//! Tests of locations and of how messages look.

use crate::{Colour, Diagnostic, Location, Place, Renderer, SourceMap, SourceText};

fn add(sources: &mut SourceMap, name: &str, text: &'static str, included_at: Option<Location>) -> Location {
    sources.add_file(name, text.into(), included_at).unwrap()
}

fn named(sources: &SourceMap, location: Location) -> String {
    let position = sources.position(location);
    format!("{}:{}:{}", sources.name(position.file), position.line, position.column)
}

#[test]
fn every_kind_of_line_end_counts_once() {
    let mut sources = SourceMap::default();
    let start = add(&mut sources, "a.cu", "a\r\nb\nc\r d", None);
    let places = [0, 3, 5, 8, 9].map(|offset| named(&sources, start.advanced(offset)));
    assert_eq!(places, ["a.cu:1:1", "a.cu:2:1", "a.cu:3:1", "a.cu:4:2", "a.cu:4:3"]);
}

#[test]
fn renumbering_holds_from_its_line_on() {
    let mut sources = SourceMap::default();
    let start = add(&mut sources, "a.cu", "a\nb\nc\nd\n", None);
    sources.renumber(start.advanced(2), 40, Some("b.y"));
    sources.renumber(start.advanced(6), 7, None);
    let places = [0, 2, 4, 6].map(|offset| named(&sources, start.advanced(offset)));
    assert_eq!(places, ["a.cu:1:1", "b.y:40:1", "b.y:41:1", "b.y:7:1"]);
}

#[test]
fn decoding_converts_utf16_and_keeps_other_bytes() {
    assert_eq!(&*SourceText::decode(b"\xff\xfea\0\xe9\0".to_vec()), "aé".as_bytes());
    assert_eq!(&*SourceText::decode(b"\xfe\xff\0a".to_vec()), b"a");
    assert_eq!(&*SourceText::decode(b"\xef\xbb\xbfa".to_vec()), b"a");
    assert_eq!(&*SourceText::decode(b"caf\xe9".to_vec()), b"caf\xe9");
}

#[test]
fn a_message_shows_includes_macros_and_help() {
    let mut sources = SourceMap::default();
    let main = add(&mut sources, "main.cu", "#include \"a.h\"\n", None);
    let header = add(&mut sources, "a.h", "#define BAD oops\nint x = BAD;\n", Some(main.advanced(9)));
    let expansion = sources.add_expansion(header.advanced(8), header.advanced(25));
    let location = sources.add_expanded_token(header.advanced(12), expansion);
    let diagnostic = Diagnostic::error(location, "unknown name").with_help("declare it first");
    let expected = "\
In file included from main.cu:1:
a.h:2:9: error: unknown name
  |
2 | int x = BAD;
  |         ^^^
a.h:1:13: note: expanded from macro 'BAD'
  |
1 | #define BAD oops
  |             ^^^^
help: declare it first
";
    assert_eq!(Renderer::new(&sources, Colour::Never).render(&diagnostic), expected);
}

#[test]
fn a_place_shows_its_line_when_the_file_is_known() {
    let mut sources = SourceMap::default();
    add(&mut sources, "a.cu", "int x;\n", None);
    let render = |file, line| {
        let place = Place { file, line, column: 5 };
        Renderer::new(&sources, Colour::Never).render_at(place, &Diagnostic::warning(None, "odd"))
    };
    assert_eq!(render("a.cu", 1), "a.cu:1:5: warning: odd\n  |\n1 | int x;\n  |     ^\n");
    assert_eq!(render("a.cu", 9), "a.cu:9:5: warning: odd\n");
    assert_eq!(render("b.cu", 1), "b.cu:1:5: warning: odd\n");
}
