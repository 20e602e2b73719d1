//! A module for the `cpu` device: machine code that the compiler has laid out, and that the runtime only has to map.
//!
//! Programs keep what they take for PTX in C strings, so the image is text, and to a reader of PTX it is a comment:
//!
//! ```text
//! .version 8.5                                      <- the preamble, which may be empty
//! ...
//! // chevronc CPU image 1 8c0d5a3f12e4b697          <- the format's version, and a checksum
//! // 0500000000000000736d5f3830...                  <- the fields of `CpuImage`
//! ```
//!
//! With the same source's PTX as its preamble, one text serves NVIDIA's driver and this runtime. The checksum covers
//! the preamble too, since code for the CPU would not follow an edit of the PTX.

use std::ffi::CString;
use std::fmt::Write;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::wire::{Reader, Writer};

const MARK: &str = "// chevronc CPU image ";
const VERSION: u32 = 1;
const BYTES_PER_LINE: usize = 56;

/// Offsets count from the start of the mapping.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CpuImage {
    /// The GPU whose macros the source saw, such as `sm_80`, or nothing.
    pub architecture: String,
    /// In rising order.
    pub segments: Vec<Segment>,
    /// The functions that the runtime or the system must supply.
    pub imports: Vec<CString>,
    pub pointers: Vec<Pointer>,
    /// The offset of its [`crate::flat::Binaries`], unless it has neither kernels nor variables.
    pub descriptors: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub access: Access,
    pub offset: u64,
    /// Zeros follow the bytes, up to this size.
    pub size: u64,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Execute,
    Read,
    Write,
}

/// Eight bytes to which the loader adds an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub offset: u64,
    /// The position of an import. With none, the address is the mapping's own.
    pub import: Option<u64>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CpuImageError {
    #[error("has been cut short or changed since it was compiled")]
    Damaged,
    #[error("has version {0}, and this release of chevronc reads version {VERSION}")]
    Version(u32),
}

impl Access {
    pub const ALL: [Self; 3] = [Self::Execute, Self::Read, Self::Write];
}

impl CpuImage {
    /// Of the mapping and of each segment. No system has larger pages.
    pub const ALIGNMENT: u64 = 64 << 10;

    pub fn size(&self) -> u64 {
        self.segments.last().map_or(0, |last| last.offset + last.size)
    }

    /// Whether `text` holds an image, intact or not.
    pub fn is_in(text: &[u8]) -> bool {
        split(text).is_some()
    }

    /// `preamble` is empty or ends a line.
    pub fn to_text(&self, preamble: &[u8]) -> Vec<u8> {
        let fields = self.encode();
        let mut text = format!("{MARK}{VERSION} {:016x}\n", checksum(preamble, &fields));
        for line in fields.chunks(BYTES_PER_LINE) {
            text.push_str("// ");
            for byte in line {
                write!(text, "{byte:02x}").expect("a string takes any text");
            }
            text.push('\n');
        }
        [preamble, text.as_bytes()].concat()
    }

    pub fn from_text(text: &[u8]) -> Result<Self, CpuImageError> {
        let (preamble, rest) = split(text).ok_or(CpuImageError::Damaged)?;
        let rest = str::from_utf8(rest).or(Err(CpuImageError::Damaged))?;
        let mut words = rest.trim_end_matches('\0').split_ascii_whitespace().filter(|&word| word != "//");
        let version = words.next().and_then(|word| word.parse().ok()).ok_or(CpuImageError::Damaged)?;
        if version != VERSION {
            return Err(CpuImageError::Version(version));
        }
        let stated = words.next().and_then(|word| u64::from_str_radix(word, 16).ok());
        let fields = from_hexadecimal(words).filter(|fields| stated == Some(checksum(preamble, fields)));
        fields
            .and_then(|fields| Self::decode(&fields))
            .filter(Self::is_consistent)
            .ok_or(CpuImageError::Damaged)
    }

    fn encode(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.bytes(self.architecture.as_bytes());
        writer.list(&self.segments, |writer, segment| {
            writer.number(segment.access as u64);
            writer.number(segment.offset);
            writer.number(segment.size);
            writer.bytes(&segment.bytes);
        });
        writer.strings(&self.imports);
        writer.list(&self.pointers, |writer, pointer| {
            writer.number(pointer.offset);
            writer.number(from_optional(pointer.import));
        });
        writer.number(from_optional(self.descriptors));
        writer.0
    }

    fn decode(fields: &[u8]) -> Option<Self> {
        let mut reader = Reader(fields);
        Some(Self {
            architecture: reader.text()?,
            segments: reader.list(|reader| {
                Some(Segment {
                    access: reader.choice(&Access::ALL)?,
                    offset: reader.number()?,
                    size: reader.number()?,
                    bytes: reader.bytes()?.to_vec(),
                })
            })?,
            imports: reader.list(Reader::string)?,
            pointers: reader.list(|reader| {
                Some(Pointer { offset: reader.number()?, import: to_optional(reader.number()?) })
            })?,
            descriptors: to_optional(reader.number()?),
        })
    }

    /// Whether all that a loader writes lies within the segments.
    fn is_consistent(&self) -> bool {
        let mut end = 0;
        for segment in &self.segments {
            let is_placed = segment.offset >= end && segment.offset.is_multiple_of(Self::ALIGNMENT);
            match segment.offset.checked_add(segment.size) {
                Some(next) if is_placed && segment.bytes.len() as u64 <= segment.size => end = next,
                _ => return false,
            }
        }
        let is_valid = |pointer: &Pointer| {
            pointer.offset.saturating_add(8) <= end
                && pointer.import.is_none_or(|import| import < self.imports.len() as u64)
        };
        self.pointers.iter().all(is_valid) && self.descriptors.is_none_or(|offset| offset < end)
    }
}

/// The preamble, and what follows the mark.
fn split(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let start = text.windows(MARK.len()).rposition(|window| window == MARK.as_bytes())?;
    Some((&text[..start], &text[start + MARK.len()..]))
}

fn checksum(preamble: &[u8], fields: &[u8]) -> u64 {
    xxh3_64_with_seed(fields, xxh3_64(preamble))
}

fn from_hexadecimal<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Vec<u8>> {
    let digit = |character: u8| char::from(character).to_digit(16);
    let mut bytes = Vec::new();
    for line in lines {
        let (pairs, []) = line.as_bytes().as_chunks() else { return None };
        for &[high, low] in pairs {
            bytes.push((digit(high)? << 4 | digit(low)?) as u8);
        }
    }
    Some(bytes)
}

fn from_optional(number: Option<u64>) -> u64 {
    number.map_or(0, |number| number + 1)
}

fn to_optional(number: u64) -> Option<u64> {
    number.checked_sub(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn example() -> CpuImage {
        let code = Segment { access: Access::Execute, offset: 0, size: 200, bytes: (0..200).collect() };
        let data =
            Segment { access: Access::Write, offset: CpuImage::ALIGNMENT, size: 16, bytes: Vec::new() };
        CpuImage {
            architecture: "sm_80".into(),
            segments: vec![code, data],
            imports: vec![c"sinf".into()],
            pointers: vec![Pointer { offset: CpuImage::ALIGNMENT + 8, import: Some(0) }],
            descriptors: Some(0),
        }
    }

    #[test]
    fn an_image_reads_back_and_no_shortened_or_edited_one_does() {
        let text = example().to_text(b".version 8.5\n");
        assert_eq!(CpuImage::from_text(&text), Ok(example()));
        for position in 0..text.len() - 1 {
            assert_eq!(CpuImage::from_text(&text[..position]), Err(CpuImageError::Damaged));
            let mut edited = text.clone();
            edited[position] ^= 1;
            assert!(CpuImage::from_text(&edited).is_err(), "byte {position} is not covered");
        }
    }

    #[test]
    fn a_pointer_outside_the_segments_is_refused() {
        let mut image = example();
        image.pointers[0].offset += 1;
        assert_eq!(CpuImage::from_text(&image.to_text(b"")), Err(CpuImageError::Damaged));
    }
}
