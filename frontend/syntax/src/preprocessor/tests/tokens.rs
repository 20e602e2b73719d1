//! What the parser receives: kinds, flags, locations and packing.

use super::{cuda, expanded, input, spellings, unit};
use crate::preprocessor::{Device, MacroFlag, Options, TextStyle, print};
use crate::{Keyword, Language, Punctuator, TokenId, TokenKind};

#[test]
fn keywords_depend_on_the_language() {
    let kinds = |language| {
        let unit = unit(&input("new restrict __restrict__ and"), &Options::new(language));
        [0, 1, 2, 3].map(|index| {
            Some(unit.tokens[index].kind).filter(|kind| !matches!(kind, TokenKind::Identifier(_)))
        })
    };
    let [new, restrict] = [Keyword::New, Keyword::Restrict].map(|keyword| Some(TokenKind::Keyword(keyword)));
    let and = Some(TokenKind::Punctuator(Punctuator::AmpersandAmpersand));
    assert_eq!(kinds(Language::C), [None, restrict, restrict, None]);
    assert_eq!(kinds(Language::Cuda), [new, None, restrict, and]);
}

#[test]
fn every_greater_than_sign_stands_alone() {
    let unit = unit(&input("k<<<1>> >a>>=b"), &cuda());
    assert_eq!(spellings(&unit).join(" "), "k << < 1 > > > a > > = b");
    let touches: Vec<_> = unit.tokens[4..11].iter().map(|token| token.touches_previous()).collect();
    assert_eq!(touches, [true, true, false, true, true, true, true]);
    assert_eq!(unit.sources.position(unit.tokens[10].location).column, 13);
}

#[test]
fn literals_and_digraphs_are_single_tokens() {
    let source = "1'000 1e+5f .5 u8\"a\" R\"x(a\")\\\n)x\" L'a' größe a<::b> c<:1:> p->*q";
    let expected = "1'000 1e+5f .5 u8\"a\" R\"x(a\")\\\n)x\" L'a' größe a < :: b > c [ 1 ] p ->* q";
    assert_eq!(expanded(source, &cuda()), expected);
}

#[test]
fn files_read_alike_however_they_are_saved() {
    let source = "#define A 1 + \\ \n 2\n// café \\\n hidden\nA __LINE__";
    let windows = source.replace('\n', "\r\n");
    let saved = [
        source.as_bytes().to_vec(),
        source.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{windows}\r\n\x1a").into_bytes(),
        format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.chars().map(|character| character as u8).collect(),
    ];
    for bytes in saved {
        assert_eq!(expanded(bytes, &cuda()), "1 + 2 5");
    }
}

#[test]
fn printing_keeps_bytes_lines_and_pragmas() {
    let source = b"#define S(x) #x\n  a S(\"\xe9\")\n\n#pragma unroll 4\nb _Pragma(\"pack(2)\") c\n";
    let printed = print(&input(source), &cuda(), TextStyle::WithLineMarkers).text;
    let expected =
        b"# 2 \"test.cu\"\n  a \"\\\"\xe9\\\"\"\n\n#pragma unroll 4\nb\n# 5 \"test.cu\"\n#pragma pack(2)\n";
    assert!(printed.starts_with(expected), "{}", String::from_utf8_lossy(&printed));
}

#[test]
fn a_macros_body_stands_at_its_use_and_an_argument_at_its_own_place() {
    let unit = unit(&input("#define INNER 1\n#define OUTER(x) INNER x\n  OUTER(\n y)"), &cuda());
    let places = [0, 1].map(|index| unit.sources.position(unit.tokens[index].location));
    assert_eq!(places.map(|position| (position.line, position.column)), [(3, 3), (4, 2)]);
}

#[test]
fn packing_follows_the_pragmas() {
    let source = "#define TWO 2\na\n#pragma pack(push, outer, TWO)\nb _Pragma(\"pack(push)\") _Pragma(\"pack(8)\") c\n\
                  #pragma pack(pop, outer)\nd\n#pragma pack(1)\ne\n#pragma pack()\nf";
    let unit = unit(&input(source), &cuda());
    let packings = [0, 1, 2, 3, 4, 5].map(|index| unit.packing(TokenId(index)));
    assert_eq!(packings, [None, Some(2), Some(8), None, Some(1), None]);
}

#[test]
fn flags_define_macros_in_order_and_stay_on_their_line() {
    let define = |text: &str| MacroFlag::Define(text.into());
    let macros = vec![
        define("A"),
        define("B=x\\"),
        define("F(a)=a=a"),
        define("C=1\n#error"),
        MacroFlag::Undefine("A".into()),
    ];
    assert_eq!(expanded("A B F(2) C", &Options { macros, ..cuda() }), "A x 2 = 2 1");
}

#[test]
fn each_side_and_dialect_has_its_macros() {
    let source = "__CUDA__ __CUDA_ARCH__ __HIP__ __HIP_DEVICE_COMPILE__ __gfx90a__";
    let values = |language, device| {
        let text = expanded(source, &Options { device, ..Options::new(language) });
        text.split(' ').map(|word| word.parse().unwrap_or(0)).collect::<Vec<u32>>()
    };
    assert_eq!(values(Language::Cuda, None), [1, 0, 0, 0, 0]);
    assert_eq!(values(Language::Cuda, Some(Device::Cpu { architecture: None })), [1, 700, 0, 0, 0]);
    assert_eq!(
        values(Language::Cuda, Some(Device::Nvptx { architecture: "sm_90".into() })),
        [1, 900, 0, 0, 0]
    );
    assert_eq!(
        values(Language::Hip, Some(Device::Amdgpu { architecture: Some("gfx90a".into()), warp_size: 64 })),
        [0, 0, 1, 1, 1]
    );
}

#[test]
fn the_date_and_time_come_from_the_options() {
    let options = Options { time: 1_709_683_199, ..cuda() };
    assert_eq!(expanded("__DATE__ __TIME__", &options), "\"Mar  5 2024\" \"23:59:59\"");
}
