//! `strlen`, `memcmp`, `memchr` and their kin, for narrow and wide characters.

use crate::evaluate::place::Place;
use crate::evaluate::reason::Locate;
use crate::evaluate::value::{Base, Pointer, Value};
use crate::evaluate::{Evaluated, Evaluator, Reason};
use crate::tree::builtins::{Ending, TextFunction};
use crate::tree::{Conversion, ExpressionKind, Operand, TokenId, Type};

/// What an argument points to.
#[derive(Clone, Copy)]
struct Text<'a> {
    start: Pointer<'a>,
    character: Type,
    width: i64,
    at: TokenId,
}

impl<'a> Text<'a> {
    fn address(self, position: i128) -> Pointer<'a> {
        self.start.advanced(position as i64 * self.width)
    }

    /// The C library compares narrow characters as unsigned.
    fn code(self, character: i128) -> i128 {
        if self.width == 1 { character & 0xff } else { character }
    }
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn text_function(
        &mut self,
        function: TextFunction,
        arguments: &[Operand<'a>],
    ) -> Evaluated<Option<Value<'a>>> {
        let text = self.text(arguments[0])?;
        Ok(Some(match (function, arguments) {
            (TextFunction::Length, _) => Value::Integer(self.characters(text)?.len() as i128),
            (TextFunction::Compare(ending), [_, other, limit @ ..]) => {
                let (other, limit) = (self.text(other)?, self.limit(limit)?);
                Value::Integer(self.compare_texts([text, other], ending, limit)?)
            }
            (TextFunction::Find(ending), [_, wanted, limit @ ..]) => {
                let (wanted, limit) = (text.code(self.integer(wanted)?), self.limit(limit)?);
                found(text, self.find_character(text, wanted, ending, limit)?)
            }
            (TextFunction::FindLast, [_, wanted]) => {
                let (wanted, mut characters) = (text.code(self.integer(wanted)?), self.characters(text)?);
                characters.push(0);
                found(text, characters.iter().rposition(|&it| it == wanted).map(|position| position as i128))
            }
            _ => return Ok(None),
        }))
    }

    /// The bytes of a narrow string, without its terminator.
    pub(super) fn narrow_text(&mut self, pointer: Operand<'a>) -> Evaluated<Vec<u8>> {
        let text = self.text(pointer)?;
        Ok(self.characters(text)?.into_iter().map(|character| character as u8).collect())
    }

    /// A pointer to `void` is read as the bytes that it was converted from.
    fn text(&mut self, pointer: Operand<'a>) -> Evaluated<Text<'a>> {
        let pointee = |pointer: Operand| self.program().types.pointee(pointer.ty).unwrap_or(Type::VOID);
        let mut original = pointer;
        while pointee(original).is_void()
            && let ExpressionKind::Convert(Conversion::Pointer | Conversion::Identity, inner) = original.kind
        {
            original = inner;
        }
        let character =
            if pointee(original).is_void() { Type::CHAR } else { pointee(original).unqualified() };
        let width = self.program().integer_shape(character).map(|shape| shape.bits.div_ceil(8));
        match width.filter(|&width| width == 1 || !pointee(pointer).is_void()) {
            Some(width) => {
                Ok(Text { start: self.pointer(pointer)?, character, width: width.into(), at: pointer.at })
            }
            None => Err(Reason::Reinterpreted(Type::CHAR)).at(pointer.at),
        }
    }

    fn limit(&mut self, argument: &[Operand<'a>]) -> Evaluated<i128> {
        argument.first().map_or(Ok(i128::MAX), |limit| self.integer(limit))
    }

    fn character(&mut self, text: Text<'a>, position: i128) -> Evaluated<i128> {
        self.charge(1).at(text.at)?;
        let value = self.read(Place::at(text.address(position), text.character));
        Ok(text.code(value.and_then(|value| value.integer()).at(text.at)?))
    }

    /// Those before the terminator.
    fn characters(&mut self, text: Text<'a>) -> Evaluated<Vec<i128>> {
        let mut characters = Vec::new();
        loop {
            match self.character(text, characters.len() as i128)? {
                0 => return Ok(characters),
                character => characters.push(character),
            }
        }
    }

    fn compare_texts(
        &mut self,
        [left, right]: [Text<'a>; 2],
        ending: Ending,
        limit: i128,
    ) -> Evaluated<i128> {
        for position in 0..limit {
            let (left, right) = (self.character(left, position)?, self.character(right, position)?);
            if left != right || left == 0 && ending == Ending::Terminator {
                return Ok(left.cmp(&right) as i128);
            }
        }
        Ok(0)
    }

    fn find_character(
        &mut self,
        text: Text<'a>,
        wanted: i128,
        ending: Ending,
        limit: i128,
    ) -> Evaluated<Option<i128>> {
        for position in 0..limit {
            match self.character(text, position)? {
                character if character == wanted => return Ok(Some(position)),
                0 if ending == Ending::Terminator => break,
                _ => {}
            }
        }
        Ok(None)
    }
}

fn found(text: Text<'_>, position: Option<i128>) -> Value<'_> {
    Value::Pointer(position.map_or(Base::NULL.start(), |position| text.address(position)))
}
