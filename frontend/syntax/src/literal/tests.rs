//! Tests of literal decoding.

use super::*;
use crate::spelling;

#[test]
fn integers_in_every_base() {
    for (spelling, value, is_unsigned, longs, is_decimal) in [
        ("42", 42, false, 0, true),
        ("017u", 15, true, 0, false),
        ("0xFe'ffLLU", 0xfeff, true, 2, false),
        ("0b1'01ul", 5, true, 1, false),
        ("18446744073709551615", u64::MAX.into(), false, 0, true),
    ] {
        let suffix = IntegerSuffix { is_unsigned, longs };
        assert_eq!(
            number(spelling),
            Ok(Number::Integer(Integer { value, suffix, is_decimal })),
            "{spelling}"
        );
    }
}

#[test]
fn floats_lose_their_separators_and_suffix() {
    for (spelling, digits, suffix) in [
        ("1.", "1.", FloatSuffix::Double),
        (".5f", ".5", FloatSuffix::Float),
        ("09.5e-1'0L", "09.5e-10", FloatSuffix::LongDouble),
        ("0x1.fp+3f", "0x1.fp+3", FloatSuffix::Float),
        ("1e3f16", "1e3", FloatSuffix::Float16),
    ] {
        assert_eq!(
            number(spelling),
            Ok(Number::Float(Float { digits: digits.into(), suffix })),
            "{spelling}"
        );
    }
}

#[test]
fn malformed_numbers_say_what_is_wrong() {
    for (spelling, message) in [
        ("08", "invalid digit '8' in octal constant"),
        ("0b12", "invalid digit '2' in binary constant"),
        ("1f", "invalid suffix 'f' on integer constant"),
        ("0x", "invalid suffix 'x' on integer constant"),
        ("1lul", "invalid suffix 'lul' on integer constant"),
        ("1.2.3", "invalid suffix '.3' on floating constant"),
        ("1e+", "exponent has no digits"),
        ("0x1.8", "hexadecimal floating constant requires an exponent, such as 'p0'"),
        ("1'u", "a digit separator must stand between two digits"),
        ("1.0iF", "an imaginary constant is not allowed here"),
        ("12_km", "invalid suffix '_km' on integer constant"),
        ("18446744073709551616", "integer literal is too large to be represented in any integer type"),
    ] {
        assert_eq!(number(spelling).unwrap_err().to_string(), message);
    }
}

#[test]
fn characters_have_their_value_on_x86_64() {
    for (spelling, value) in [
        (r"'\n'", 10),
        (r"'\''", 39),
        ("'\"'", 34),
        (r"'\xff'", -1),
        ("'ab'", 0x6162),
        ("L'é'", 0xe9),
        (r"u'\u20ac'", 0x20ac),
    ] {
        assert_eq!(character(spelling).map(|character| character.value), Ok(value), "{spelling}");
    }
    assert_eq!(character("''"), Err(LiteralError::EmptyCharacter));
    assert_eq!(character("'é'"), Err(LiteralError::CharacterTooLarge));
    assert_eq!(character("L'ab'"), Err(LiteralError::SeveralWideCharacters));
}

#[test]
fn strings_are_decoded_before_they_are_joined() {
    let units = |pieces: &[&str]| string(pieces.iter().copied()).map(|text| text.units);
    assert_eq!(units(&[r#""\x1""#, r#""2\1012""#]), Ok(vec![1, 0x32, 0x41, 0x32]));
    assert_eq!(units(&["\"é\"", "u\"😀\""]), Ok(vec![0xe9, 0xd83d, 0xde00]));
    assert_eq!(units(&["R\"x(\\\r\n)x\""]), Ok(vec![0x5c, 10]));
    assert_eq!(units(&[r#""\x100""#]), Err(LiteralError::EscapeOutOfRange));
    assert_eq!(units(&[r#""\ud800""#]), Err(LiteralError::InvalidUniversalName));
    assert_eq!(units(&["L\"\"", "u\"\""]), Err(LiteralError::MixedEncodings));
}

#[test]
fn any_bytes_reach_the_program_unchanged() {
    for bytes in [&b"caf\xe9"[..], "é\u{10ffe9}".as_bytes()] {
        let spelling = format!("\"{}\"", spelling::from_bytes(bytes));
        let expected: Vec<u32> = bytes.iter().copied().map(u32::from).collect();
        assert_eq!(string([&*spelling]).unwrap().units, expected);
    }
}
