//! The types and values of literals.

use chevronc_syntax::literal::{self, Encoding, FloatSuffix, Number, Text};

use super::Overloads;
use crate::names::LookupKind;
use crate::prelude::*;
use crate::templates::ExplicitArgument;

impl<'a> Sema<'a> {
    pub(super) fn number(&mut self, spelling: Symbol, at: TokenId) -> Result<Operand<'a>> {
        match literal::number(self.text(spelling)) {
            Ok(number) => Ok(self.number_value(number, at)),
            Err(error) => self
                .suffixed_number(self.text(spelling), at)
                .or_else(|| self.imaginary_number(self.text(spelling), at).map(Ok))
                .unwrap_or_else(|| Err(self.error(at, diag::InvalidLiteral(error)))),
        }
    }

    /// GNU's `2.5i`
    fn imaginary_number(&mut self, spelling: &str, at: TokenId) -> Option<Operand<'a>> {
        let number = literal::number(&spelling.replacen(['i', 'I', 'j', 'J'], "", 1)).ok();
        let number = number.filter(|_| literal::number(spelling) == Err(literal::LiteralError::Imaginary))?;
        let imaginary = self.number_value(number, at);
        Some(self.complex(self.zero(imaginary.ty, at), imaginary, at))
    }

    /// `12_km`, if there is such an operator.
    fn suffixed_number(&mut self, spelling: &str, at: TokenId) -> Option<Result<Operand<'a>>> {
        let (digits, overloads) = (1..spelling.len()).find_map(|split| {
            let (digits, suffix) = spelling.split_at_checked(split)?;
            Some((digits, self.literal_operator(suffix, at)?))
        })?;
        let first_parameter = |entity: &Entity<'a>| self.signature_of(*entity).parameters.first().copied();
        let is_float = matches!(literal::number(digits).ok()?, Number::Float(_));
        let takes_number = overloads
            .functions
            .iter()
            .filter_map(first_parameter)
            .any(|ty| !self.is_pointer(ty) && self.is_float(ty) == is_float);
        if !takes_number && overloads.functions.iter().any(|it| first_parameter(it).is_none()) {
            let characters = digits.bytes().map(|byte| {
                ExplicitArgument::Value(Clause::Value(self.integer(Type::CHAR, byte.into(), at)))
            });
            let arguments = Some(self.alloc_slice(&characters.collect::<Vec<_>>()));
            return Some(self.call_overloads(&Overloads { arguments, ..overloads }, &[], at));
        }
        let argument = match literal::number(digits).ok()? {
            _ if !takes_number => self.string_of(format!("{digits}\0").as_bytes(), IntegerKind::Char, at),
            Number::Integer(integer) => {
                self.integer(Type::integer(IntegerKind::UnsignedLongLong), integer.value as i128, at)
            }
            Number::Float(float) => self
                .number_value(Number::Float(literal::Float { suffix: FloatSuffix::LongDouble, ..float }), at),
        };
        Some(self.call_overloads(&overloads, &[Clause::Value(argument)], at))
    }

    fn literal_operator(&mut self, suffix: &str, at: TokenId) -> Option<Overloads<'a>> {
        let key = Key::Literal(self.known_symbol(suffix)?);
        let found = self.lookup(key, at, LookupKind::Anything).ok().filter(|found| !found.is_empty())?;
        Some(Overloads::new(key, self.alloc_slice(&found), None, at))
    }

    /// Calls the literal operator for `suffix` with a string and its length, or with a character.
    fn suffixed(&mut self, value: Operand<'a>, suffix: &str) -> Result<Operand<'a>> {
        if suffix.is_empty() {
            return Ok(value);
        }
        let at = value.at;
        let Some(overloads) = self.literal_operator(suffix, at) else {
            bail!(self, at, diag::UnknownLiteralSuffix(suffix.into()))
        };
        // C++20's `template <Text text> operator""_x()` takes the string as its template argument.
        if overloads.functions.iter().all(|&it| self.signature_of(it).parameters.is_empty()) {
            let arguments = Some(self.alloc_slice(&[ExplicitArgument::Value(Clause::Value(value))]));
            return self.call_overloads(&Overloads { arguments, ..overloads }, &[], at);
        }
        let mut arguments = vec![Clause::Value(value)];
        if let TypeKind::Array(_, Extent::Known(length)) = self.kind(value.ty) {
            arguments.push(Clause::Value(self.integer(Type::SIZE, i128::from(length) - 1, at)));
        }
        self.call_overloads(&overloads, &arguments, at)
    }

    fn number_value(&mut self, number: Number, at: TokenId) -> Operand<'a> {
        match number {
            Number::Integer(integer) => self.integer(integer_type(integer), integer.value as i128, at),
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
                    self.warn(Warning::LiteralRange, at, WarningText::FloatTooLarge(ty));
                }
                self.prvalue(ExpressionKind::Float(bits), ty, at)
            }
        }
    }

    pub(super) fn character(&mut self, spelling: Symbol, at: TokenId) -> Result<Operand<'a>> {
        let (quoted, suffix) = split_suffix(self.text(spelling));
        let character =
            literal::character(quoted).map_err(|error| self.error(at, diag::InvalidLiteral(error)))?;
        let is_int = character.encoding == Encoding::Ordinary && (self.is_c() || character.is_multiple);
        let kind = if is_int { IntegerKind::Int } else { self.unit_kind(character.encoding) };
        self.suffixed(
            self.integer(Type::integer(kind), IntegerShape::of(kind).wrap(character.value.into()), at),
            suffix,
        )
    }

    pub(super) fn string(&mut self, pieces: TokenRange) -> Result<Operand<'a>> {
        let text = self.decode(pieces)?;
        let size = text.encoding.unit_size() as usize;
        let units = text.units.iter().chain([&0]);
        let bytes: Vec<u8> = units.flat_map(|unit| unit.to_le_bytes().into_iter().take(size)).collect();
        let string = self.string_of(&bytes, self.unit_kind(text.encoding), pieces.start);
        let suffix = self.string_pieces(pieces).map(|(_, suffix)| suffix).find(|suffix| !suffix.is_empty());
        self.suffixed(string, suffix.unwrap_or_default())
    }

    /// `bytes` includes the terminator.
    pub(super) fn string_of(&mut self, bytes: &[u8], unit: IntegerKind, at: TokenId) -> Operand<'a> {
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
            self.string_pieces(pieces).map(|(quoted, _)| quoted).filter(|quoted| !quoted.is_empty());
        literal::string(spellings).map_err(|error| self.error(pieces.start, diag::InvalidLiteral(error)))
    }

    fn string_pieces(&self, range: TokenRange) -> impl Iterator<Item = (&'a str, &'a str)> {
        (range.start.0..range.end.0).map(|token| split_suffix(self.program.unit.spelling(TokenId(token))))
    }

    /// C has typedefs where C++ has distinct character types.
    fn unit_kind(&self, encoding: Encoding) -> IntegerKind {
        match (encoding, self.is_c()) {
            (Encoding::Utf8, _) if self.is_cxx20() => IntegerKind::Char8,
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

/// A quoted literal, and what follows its closing quote.
fn split_suffix(spelling: &str) -> (&str, &str) {
    spelling.split_at(spelling.rfind(['"', '\'']).map_or(0, |quote| quote + 1))
}
