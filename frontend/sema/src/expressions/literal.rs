//! The types and values of literals.

use chevronc_syntax::literal::{self, Encoding, FloatSuffix, Number, Text};

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn number(&mut self, spelling: Symbol, at: TokenId) -> Result<Operand<'a>> {
        match literal::number(self.text(spelling)).map_err(|error| self.error(at, error.to_string()))? {
            Number::Integer(integer) => Ok(self.integer(integer_type(integer), integer.value as i128, at)),
            Number::Float(float) => {
                let kind = match float.suffix {
                    FloatSuffix::Double => FloatKind::Double,
                    FloatSuffix::Float => FloatKind::Float,
                    FloatSuffix::LongDouble => FloatKind::LongDouble,
                    FloatSuffix::Float16 => FloatKind::Half,
                    FloatSuffix::Bfloat16 => FloatKind::BFloat16,
                };
                let (ty, bits) = (Type::float(kind), FloatBits::parse(&float.digits, kind));
                if bits.is_infinite(kind) {
                    self.warn(
                        at,
                        format!("floating-point constant is too large for type {}", self.quoted(ty)),
                    );
                }
                Ok(self.prvalue(ExpressionKind::Float(bits), ty, at))
            }
        }
    }

    pub(super) fn character(&mut self, spelling: Symbol, at: TokenId) -> Result<Operand<'a>> {
        let character =
            literal::character(self.text(spelling)).map_err(|error| self.error(at, error.to_string()))?;
        let is_int = character.encoding == Encoding::Ordinary && (self.is_c() || character.is_multiple);
        let kind = if is_int { IntegerKind::Int } else { self.unit_kind(character.encoding) };
        Ok(self.integer(Type::integer(kind), IntegerShape::of(kind).wrap(character.value.into()), at))
    }

    pub(super) fn string(&mut self, pieces: TokenRange) -> Result<Operand<'a>> {
        let text = self.decode(pieces)?;
        let size = text.encoding.unit_size() as usize;
        let units = text.units.iter().chain([&0]);
        let bytes: Vec<u8> = units.flat_map(|unit| unit.to_le_bytes().into_iter().take(size)).collect();
        Ok(self.string_of(&bytes, self.unit_kind(text.encoding), pieces.start))
    }

    /// `bytes` includes the terminator.
    pub fn string_of(&mut self, bytes: &[u8], unit: IntegerKind, at: TokenId) -> Operand<'a> {
        let length = bytes.len() as u64 * 8 / u64::from(IntegerShape::of(unit).bits);
        let qualifiers = if self.is_c() { Qualifiers::NONE } else { Qualifiers::CONST };
        let ty = self.program.types.array_of(Type::integer(unit).with(qualifiers), Extent::Known(length));
        self.lvalue(ExpressionKind::String(self.alloc_slice(bytes)), ty, at)
    }

    /// String literals that are meant for the compiler, such as a message or a section's name.
    pub fn string_text(&self, pieces: TokenRange) -> Result<&'a str> {
        Ok(self.program.arena.alloc_str(&self.decode(pieces)?.to_string_lossy()))
    }

    fn decode(&self, pieces: TokenRange) -> Result<Text> {
        let spellings =
            (pieces.start.0..pieces.end.0).map(|token| self.program.unit.spelling(TokenId(token)));
        literal::string(spellings).map_err(|error| self.error(pieces.start, error.to_string()))
    }

    /// C has typedefs where C++ has distinct character types.
    fn unit_kind(&self, encoding: Encoding) -> IntegerKind {
        match (encoding, self.is_c()) {
            (Encoding::Ordinary | Encoding::Utf8, _) => IntegerKind::Char,
            (Encoding::Utf16, false) => IntegerKind::Char16,
            (Encoding::Utf32, false) => IntegerKind::Char32,
            (Encoding::Wide, false) => IntegerKind::WideChar,
            (Encoding::Utf16, true) => IntegerKind::UnsignedShort,
            (Encoding::Utf32, true) => IntegerKind::UnsignedInt,
            (Encoding::Wide, true) => IntegerKind::Int,
        }
    }
}

/// The first type that the suffix allows and that holds the value.
fn integer_type(literal: literal::Integer) -> Type {
    use IntegerKind::*;
    let suffix = literal.suffix;
    let is_allowed = |shape: IntegerShape| match shape.is_signed() {
        true => !suffix.is_unsigned,
        false => suffix.is_unsigned || !literal.is_decimal,
    };
    let kinds = [Int, UnsignedInt, Long, UnsignedLong, LongLong, UnsignedLongLong];
    let fitting = kinds.into_iter().skip(2 * usize::from(suffix.longs)).find(|&kind| {
        let shape = IntegerShape::of(kind);
        is_allowed(shape) && shape.holds(literal.value as i128)
    });
    Type::integer(fitting.unwrap_or(UnsignedLongLong))
}
