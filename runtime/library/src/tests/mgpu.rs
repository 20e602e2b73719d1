//! What the loaders make of an image's stated size.

use chevronc_abi::spirv::{MAGIC, SpirvError};

use crate::mgpu::{Refusal, binary, source};

/// A header and `OpMemoryModel`. Most of its bytes are zero.
fn spirv() -> Vec<u8> {
    let words = [u32::from_le_bytes(MAGIC), 0x1_0400, 0, 1, 0, 3 << 16 | 14, 2, 2];
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

#[test]
fn only_the_terminator_is_dropped() {
    let loaded = source(&[spirv(), vec![0]].concat()).unwrap().unwrap();
    assert_eq!(loaded.binaries[0].bytes, spirv());
    assert_eq!(binary(&spirv()).unwrap().unwrap().binaries[0].bytes, spirv());
}

#[test]
fn whole_words_and_a_terminator_are_required() {
    assert_eq!(source(&[spirv(), vec![1]].concat()), Err(Refusal::Unterminated));
    assert_eq!(source(&spirv()), Err(Refusal::Spirv(SpirvError::Ragged(31))));
    assert_eq!(binary(&spirv()[..28]), Err(Refusal::Spirv(SpirvError::Truncated)));
    assert_eq!(source(&[0]), Err(Refusal::Empty));
}
