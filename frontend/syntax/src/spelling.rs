//! Carries bytes that are not UTF-8 through spellings, which are strings.
//!
//! Each such byte becomes one of the last 128 code points, and turns back into the byte when a
//! literal is decoded or printed. The mapping loses nothing: should a source hold one of those
//! code points itself, its bytes are carried in the same way.

use std::borrow::Cow;

const CARRIERS: u32 = 0x10_FF00;

/// The byte that `character` stands for, if it is a carrier.
pub(crate) fn carried_byte(character: char) -> Option<u8> {
    u32::from(character).checked_sub(CARRIERS).map(|byte| byte as u8).filter(|byte| !byte.is_ascii())
}

fn carrier(byte: u8) -> char {
    char::from_u32(CARRIERS + u32::from(byte)).expect("the carriers are code points")
}

pub(crate) fn from_bytes(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes)
        && text.is_ascii()
    {
        return text.into();
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match carried_byte(character) {
                Some(_) => text.extend(character.encode_utf8(&mut [0; 4]).bytes().map(carrier)),
                None => text.push(character),
            }
        }
        text.extend(chunk.invalid().iter().copied().map(carrier));
    }
    text.into()
}

/// The bytes that `text` was written with.
pub(crate) fn to_bytes(text: &str) -> Cow<'_, [u8]> {
    if text.is_ascii() {
        return text.as_bytes().into();
    }
    let mut bytes = Vec::new();
    for character in text.chars() {
        match carried_byte(character) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    bytes.into()
}
