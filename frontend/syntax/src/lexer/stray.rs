//! Explains text that is no token, such as the punctuation that word processors put into pasted code.

use chevronc_diagnostics::{Diagnostic, Location};

use crate::diag;
use crate::spelling;

/// Characters that look like ASCII, their Unicode names, and what was probably meant.
const LOOKALIKES: &[(char, &str, char)] = &[
    ('\u{a0}', "no-break space", ' '),
    ('\u{d7}', "multiplication sign", '*'),
    ('\u{37e}', "Greek question mark", ';'),
    ('\u{200b}', "zero width space", ' '),
    ('\u{2010}', "hyphen", '-'),
    ('\u{2013}', "en dash", '-'),
    ('\u{2014}', "em dash", '-'),
    ('\u{2018}', "left single quotation mark", '\''),
    ('\u{2019}', "right single quotation mark", '\''),
    ('\u{201c}', "left double quotation mark", '"'),
    ('\u{201d}', "right double quotation mark", '"'),
    ('\u{202f}', "narrow no-break space", ' '),
    ('\u{2212}', "minus sign", '-'),
    ('\u{2217}', "asterisk operator", '*'),
    ('\u{3000}', "ideographic space", ' '),
    ('\u{feff}', "zero width no-break space", ' '),
    ('\u{ff08}', "fullwidth left parenthesis", '('),
    ('\u{ff09}', "fullwidth right parenthesis", ')'),
    ('\u{ff0c}', "fullwidth comma", ','),
    ('\u{ff1b}', "fullwidth semicolon", ';'),
];

fn lookalike(character: char) -> Option<(&'static str, char)> {
    LOOKALIKES.iter().find(|entry| entry.0 == character).map(|&(_, name, meant)| (name, meant))
}

pub(crate) fn describe(character: char) -> String {
    let code = format!("U+{:04X}", u32::from(character));
    match lookalike(character) {
        Some((name, _)) => format!("{code} ({name})"),
        None if character.is_ascii_graphic() => format!("'{character}'"),
        None => code,
    }
}

/// Advice on the first character of `text` that only looks like ASCII, for text that is not source code.
pub fn lookalike_advice(text: &str) -> Option<String> {
    let (character, (_, meant)) =
        text.chars().find_map(|character| Some((character, lookalike(character)?)))?;
    Some(format!("it has the character {}; write the ASCII character '{meant}' instead", describe(character)))
}

/// The error for a [`super::Kind::Stray`] with this spelling.
pub(crate) fn error(text: &str, location: Location) -> Diagnostic {
    if let Some(quote) = text.find(['"', '\'']) {
        return match (text[..quote].ends_with('R'), &text[quote..=quote]) {
            (true, _) => diag::MalformedRawString.at(location),
            (false, quote) => diag::UnterminatedLiteral(quote.into()).at(location),
        };
    }
    let character = text.chars().next().unwrap_or('\\');
    if let Some(byte) = spelling::carried_byte(character) {
        return diag::UnexpectedCharacter(diag::Stray::Byte(format!("{byte:02X}")))
            .at(location)
            .with_help("outside comments and literals, source code must be UTF-8");
    }
    if character == '\0' {
        return diag::UnexpectedCharacter(diag::Stray::Null)
            .fatal_at(location)
            .with_help("if this is a source file, save it as UTF-8");
    }
    let error = diag::UnexpectedCharacter(diag::Stray::Character(describe(character))).at(location);
    match lookalike(character) {
        Some((_, meant)) => error.with_help(format!("write the ASCII character {meant} instead")),
        None => error,
    }
}
