//! Changes text by whole words and lines. A change of bytes seldom gets past the parser.

use std::ops::Range;

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;

/// Changes the first `size` bytes of `buffer`, and returns their new number.
pub fn mutate_words(buffer: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut random = Rng::with_seed(seed.into());
    let mut text = buffer[..size].to_vec();
    let pieces = match random.u32(..8) {
        0 | 1 => Vec::new(),
        2 => pieces(&text, |&before, _| !matches!(before, b'\n' | b';')),
        _ => pieces(&text, |&before, &after| is_in_word(before) && is_in_word(after)),
    };
    let (Some(place), Some(other)) = (random.choice(&pieces).cloned(), random.choice(&pieces).cloned())
    else {
        return fuzzer_mutate(buffer, size, most);
    };
    let is_alike = |piece: &&Range<usize>| is_in_word(text[piece.start]) == is_in_word(text[place.start]);
    let alike =
        pieces.iter().cycle().skip(random.usize(..pieces.len())).find(is_alike).unwrap_or(&other).clone();
    let (removed, added) = match random.u32(..5) {
        0 => (place, 0..0),
        1 => (place.start..place.start, other),
        _ => (place, alike),
    };
    text.splice(removed, [&buffer[added], b" "].concat());
    text.truncate(most);
    buffer[..text.len()].copy_from_slice(&text);
    text.len()
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The runs of bytes that belong `together`, except blank ones.
fn pieces(text: &[u8], together: impl Fn(&u8, &u8) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let ranges = text.chunk_by(together).map(|piece| {
        end += piece.len();
        end - piece.len()..end
    });
    ranges.filter(|range| !text[range.clone()].trim_ascii().is_empty()).collect()
}
