//! The printer and the parser.

use super::{ALIASES, module, printed};
use crate::{FloatKind, Location, Locations, Module, Stage, Symbol, Target, TypeId, parse, print, verify};

const EVERY_CONSTRUCT: &str = include_str!("../../../../tests/cir/every_construct.cir");

#[test]
fn every_construct_reads_back_and_verifies() {
    let module = parse("every_construct.cir", EVERY_CONSTRUCT).unwrap();
    let text = print(&module, Locations::Hidden);
    text.lines().zip(EVERY_CONSTRUCT.lines()).for_each(|(ours, expected)| assert_eq!(ours, expected));
    assert_eq!(text, EVERY_CONSTRUCT);
    assert_eq!(verify(&module).err(), None);
    assert!(printed(&module, Locations::Shown).contains("cir.return loc(\"every_construct.cir\":26:5)"));
}

#[test]
fn the_text_is_the_same_however_threads_share_the_work() {
    let clashing = module(
        "cir.func @a(%x: !cir.struct<{data !s32i}>) { cir.return }
         cir.func @b(%x: !cir.struct<{data !u8i}>, %y: !cir.struct<{data !s32i}>) { cir.return }",
    );
    for module in [parse("every_construct.cir", EVERY_CONSTRUCT).unwrap(), clashing] {
        for ops_per_run in [1, 10, 50] {
            let text = print::runs::print(&module, Locations::Shown, ops_per_run).concat();
            assert_eq!(text, print(&module, Locations::Shown));
        }
    }
}

#[test]
fn line_endings_and_comments_do_not_matter() {
    let text = EVERY_CONSTRUCT.replace('\n', " // \"a {comment\r\n");
    assert_eq!(print(&parse("crlf.cir", &text).unwrap(), Locations::Hidden), EVERY_CONSTRUCT);
}

#[test]
fn damaged_text_never_panics() {
    let lines: Vec<_> = EVERY_CONSTRUCT.lines().collect();
    let damages: [fn(&str) -> String; 4] = [
        |_| String::new(),
        |line| line[..line.len() / 2].into(),
        |line| line.replace("!s32i", "!void"),
        |line| line.replace("%0", "%1"),
    ];
    for (index, damage) in (0..lines.len()).flat_map(|index| damages.map(|damage| (index, damage))) {
        let damaged = damage(lines[index]);
        let text = [&lines[..index], &[&*damaged], &lines[index + 1..]].concat().join("\n");
        if damaged != lines[index]
            && let Ok(module) = parse("damaged.cir", &text)
            && verify(&module).is_ok()
        {
            printed(&module, Locations::Hidden);
        }
    }
}

#[test]
fn hand_written_text_needs_no_module_or_numbers() {
    let module = module(
        "cir.func @twice(%n: !s32i loc(#here)) -> !s32i {
           %sum = cir.add %n, %n : !s32i loc(#range)
           cir.return %sum : !s32i loc(unknown)
         }
         #here = loc(\"a.cu\":3:7)
         #range = loc(fused[#here, \"a.cu\":4:1])",
    );
    assert_eq!((module.stage, &module.target), (Stage::Source, &Target::host()));
    let text = printed(&module, Locations::Shown);
    assert!(text.contains("%0 = cir.add %arg0, %arg0 : !s32i loc(\"a.cu\":3:7)\n"), "{text}");
    assert!(text.contains("cir.return %0 : !s32i loc(unknown)\n"), "{text}");
}

#[test]
fn any_name_stays_text() {
    let name = "a \"b\"\\\n// é}";
    let mut module = Module::new(name, Target::host());
    let record = module.types.new_record(name, crate::RecordKind::Struct);
    let location = Location::new(module.names.intern(name), 1, 2);
    module.symbols.add(Symbol::global(name, record, location));
    let again = parse("names.cir", &printed(&module, Locations::Shown)).unwrap();
    let symbol = &again.symbols[again.symbols.find(name).unwrap()];
    assert_eq!([&again.name, &again.names[symbol.location.file]], [name; 2]);
    assert_eq!(again.types.named_record(name), Some(symbol.ty));
}

#[test]
fn records_with_one_alias_are_told_apart() {
    let text =
        "cir.global external @a : !cir.struct<\"x y\" {}> cir.global external @b : !cir.struct<\"x_y\" {}>";
    let text = printed(&module(text), Locations::Hidden);
    assert!(text.contains("@a : !rec_x_y\n") && text.contains("@b : !rec_x_y1\n"), "{text}");
}

#[test]
fn floats_keep_every_bit() {
    for bits in (0..=u16::MAX).step_by(97).map(u128::from) {
        let samples = [
            (FloatKind::F16, bits),
            (FloatKind::Float, bits * 0x1_0001),
            (FloatKind::Double, bits << 48 | bits),
        ];
        for (kind, bits) in samples {
            assert_eq!(kind.read(&kind.spell(bits)), Some(bits), "{kind:?} {bits:#x}");
        }
    }
    let mut module = Module::new("", Target::host());
    let tenth = module.float_constant(TypeId::FLOAT, 0.1);
    assert_eq!(module.constants[tenth].value, crate::ConstantValue::Float(0.1f32.to_bits().into()));
}

#[test]
fn errors_give_the_line_and_the_column() {
    let cases = [
        ("cir.func @f() {\n  cir.frobnicate\n}", "3:3: unknown operation 'cir.frobnicate'"),
        ("cir.func @f() {\n  cir.return %x : !s32i\n}", "3:14: use of undefined value '%x'"),
        ("cir.func @f(%x: !u8i) {\n  cir.return %x : !s32i\n}", "3:19: the value has type !u8i, not !s32i"),
        ("cir.func @f(%x: !u8i, %x: !u8i) {}", "2:23: redefinition of '%x'"),
        ("cir.func @f() { cir.br ^next }", "2:24: this region has no block '^next'"),
        ("cir.func @f() { cir.call @g() : () -> () }", "2:26: use of undeclared symbol '@g'"),
        ("cir.func @f()\ncir.func @f()", "3:10: redefinition of '@f'"),
        ("cir.func @f() attributes {fast}", "2:27: unsupported attribute 'fast'"),
        ("cir.func @f() {", "2:16: expected an operation, found the end of the file"),
        ("cir.global external @g = #cir.int<256> : !u8i", "2:26: '256' is not a value of type !u8i"),
        ("cir.global external @g : !u8i align(3)", "2:37: alignment 3 is not a power of two"),
        ("cir.global external @g : !word", "2:26: unknown type '!word'"),
        ("cir.global external @\"g : !u8i", "2:22: the string has no closing quote"),
        ("!r = !cir.struct<\"R\" {!cir.struct<\"R\">}>", "2:23: a member of type !rec_R has no size"),
        (
            "#a = #a\ncir.global external @g = #a",
            "2:6: types, constants or aliases are nested more than 256 deep",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(parse("bad.cir", &format!("{ALIASES}\n{text}")).unwrap_err().to_string(), expected);
    }
}

#[test]
fn exceptions_and_classes_read_back_and_verify() {
    for text in [
        include_str!("../../../../tests/cir/exceptions.cir"),
        include_str!("../../../../tests/cir/classes.cir"),
    ] {
        let module = parse("a.cir", text).unwrap();
        assert_eq!(print(&module, Locations::Hidden), text);
        assert_eq!(verify(&module).err(), None);
    }
}
