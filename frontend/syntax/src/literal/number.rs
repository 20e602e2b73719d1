//! Integer and floating literals.

use super::LiteralError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Integer(Integer),
    Float(Float),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    /// At most `u64::MAX`, since no suffix asks for a wider type.
    pub value: u128,
    pub suffix: IntegerSuffix,
    /// A decimal literal without `u` never takes an unsigned type.
    pub is_decimal: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IntegerSuffix {
    pub is_unsigned: bool,
    /// 1 for `l` and for `z`, 2 for `ll`.
    pub longs: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Float {
    /// The decimal or `0x` spelling without separators and suffix, as `rustc_apfloat` reads it.
    pub digits: String,
    pub suffix: FloatSuffix,
}

/// The type that a floating literal's suffix asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    Double,
    Float,
    LongDouble,
    Float16,
    Bfloat16,
}

pub fn number(spelling: &str) -> Result<Number, LiteralError> {
    let (radix, body) = match spelling.as_bytes() {
        [b'0', b'x' | b'X', next, ..] if next.is_ascii_hexdigit() => (16, &spelling[2..]),
        [b'0', b'x' | b'X', b'.', next, ..] if next.is_ascii_hexdigit() => (16, &spelling[2..]),
        [b'0', b'b' | b'B', next, ..] if next.is_ascii_digit() => (2, &spelling[2..]),
        _ => (10, spelling),
    };
    let (digits, rest) = split_digits(body, radix.max(10))?;
    match (radix, rest.as_bytes().first()) {
        (10, Some(b'.' | b'e' | b'E')) | (16, Some(b'.' | b'p' | b'P')) => float(spelling, rest, radix),
        (10, _) if digits.starts_with('0') => integer(digits, rest, 8),
        _ => integer(digits, rest, radix),
    }
}

/// Splits `text` after its leading digits and separators.
fn split_digits(text: &str, radix: u32) -> Result<(&str, &str), LiteralError> {
    let end = text.find(|digit: char| !digit.is_digit(radix) && digit != '\'').unwrap_or(text.len());
    let (digits, rest) = text.split_at(end);
    if digits.starts_with('\'') || digits.ends_with('\'') {
        return Err(LiteralError::MisplacedSeparator);
    }
    Ok((digits, rest))
}

fn integer(digits: &str, suffix: &str, radix: u32) -> Result<Number, LiteralError> {
    let suffix = integer_suffix(suffix).ok_or_else(|| suffix_error(suffix, "integer"))?;
    let mut value = 0u64;
    for digit in digits.chars().filter(|&digit| digit != '\'') {
        let base = if radix == 2 { "binary" } else { "octal" };
        let digit = digit.to_digit(radix).ok_or(LiteralError::InvalidDigit { digit, base })?;
        let next = value.checked_mul(radix.into()).and_then(|value| value.checked_add(digit.into()));
        value = next.ok_or(LiteralError::IntegerTooLarge)?;
    }
    Ok(Number::Integer(Integer { value: value.into(), suffix, is_decimal: radix == 10 }))
}

fn integer_suffix(suffix: &str) -> Option<IntegerSuffix> {
    let without_sign = suffix.strip_prefix(['u', 'U']).or_else(|| suffix.strip_suffix(['u', 'U']));
    let longs = match without_sign.unwrap_or(suffix) {
        "" => 0,
        "l" | "L" | "z" | "Z" => 1,
        "ll" | "LL" => 2,
        _ => return None,
    };
    Some(IntegerSuffix { is_unsigned: without_sign.is_some(), longs })
}

/// `rest` is what follows the digits before the point.
fn float(spelling: &str, mut rest: &str, radix: u32) -> Result<Number, LiteralError> {
    if let Some(fraction) = rest.strip_prefix('.') {
        (_, rest) = split_digits(fraction, radix)?;
    }
    if let Some(exponent) = rest.strip_prefix(if radix == 16 { ['p', 'P'] } else { ['e', 'E'] }) {
        let digits;
        (digits, rest) = split_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent), 10)?;
        if digits.is_empty() {
            return Err(LiteralError::EmptyExponent);
        }
    } else if radix == 16 {
        return Err(LiteralError::MissingHexadecimalExponent);
    }
    let suffix = match rest {
        "" | "f64" | "F64" => FloatSuffix::Double,
        "f" | "F" | "f32" | "F32" => FloatSuffix::Float,
        "l" | "L" => FloatSuffix::LongDouble,
        "f16" | "F16" => FloatSuffix::Float16,
        "bf16" | "BF16" => FloatSuffix::Bfloat16,
        _ => return Err(suffix_error(rest, "floating")),
    };
    let digits = spelling[..spelling.len() - rest.len()].replace('\'', "");
    Ok(Number::Float(Float { digits, suffix }))
}

fn suffix_error(suffix: &str, kind: &'static str) -> LiteralError {
    if matches!(suffix.trim_matches(['f', 'F', 'l', 'L', 'u', 'U']), "i" | "I" | "j" | "J") {
        LiteralError::Imaginary
    } else {
        LiteralError::InvalidSuffix { suffix: suffix.to_owned(), kind }
    }
}
