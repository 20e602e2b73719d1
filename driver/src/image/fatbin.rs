//! NVIDIA's fat binary: a header, and then each image behind a header of its own.
//!
//! NVIDIA publishes no description. The fields are those that its `fatbinary` writes and its `cuobjdump` reads.

use chevronc_abi::Format;

use super::{Damage, DeviceImage, bare, c_string, number, slice};

const MAGIC: [u8; 4] = 0xBA55_ED50_u32.to_le_bytes();
const HEADER_SIZE: u64 = 16;
const ENTRY_SIZE: usize = 64;
/// An entry may go on with a text: the options for the compiler of PTX, or what a cubin needs of a GPU.
const EXTRA_TEXT_START: usize = 72;
const PTX: u64 = 1;
const CUBIN: u64 = 2;

/// Where a field lies in its header, and its size.
type Field = (u64, u64);

const VERSION: Field = (4, 2);
const OWN_SIZE: Field = (6, 2);
const CONTENTS_SIZE: Field = (8, 8);

const KIND: Field = (0, 2);
const ENTRY_VERSION: Field = (2, 2);
const PAYLOAD_OFFSET: Field = (4, 4);
const PAYLOAD_SIZE: Field = (8, 8);
const EXTRAS_OFFSET: Field = (20, 4);
const MINOR_VERSION: Field = (24, 2);
const MAJOR_VERSION: Field = (26, 2);
const CAPABILITY: Field = (28, 4);
const FLAGS: Field = (40, 8);
const EXTRA_TEXT_OFFSET: Field = (64, 4);
const EXTRA_TEXT_SIZE: Field = (68, 4);

const FOR_64_BIT_LINUX: u64 = 0x11;
const HAS_REQUIREMENTS: u64 = 1 << 24;
const COMPRESSED: u64 = 0x2000 | 0x8000;
/// The flags for the letters after a capability, as in `sm_90a`.
const SUFFIXES: [(char, u64); 2] = [('a', 1 << 20), ('f', 1 << 21)];

pub fn starts(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC)
}

pub fn write(images: &[DeviceImage]) -> Vec<u8> {
    let contents: Vec<u8> = images.iter().flat_map(entry).collect();
    let fields = [(VERSION, 1), (OWN_SIZE, HEADER_SIZE), (CONTENTS_SIZE, contents.len() as u64)];
    let mut fatbin = header(HEADER_SIZE as usize, &fields);
    fatbin[..MAGIC.len()].copy_from_slice(&MAGIC);
    fatbin.extend(contents);
    fatbin
}

fn entry(image: &DeviceImage) -> Vec<u8> {
    let is_ptx = image.format == Format::Ptx;
    let mut payload = image.bytes.clone();
    // The driver reads PTX as a C string.
    payload.resize((payload.len() + usize::from(is_ptx)).next_multiple_of(8), 0);
    let target = image.target.to_string_lossy();
    let capability = target.trim_matches(|letter: char| !letter.is_ascii_digit()).parse().unwrap_or(0);
    let suffix = SUFFIXES.iter().find(|(letter, _)| target.ends_with(*letter)).map_or(0, |&(_, flag)| flag);
    let (major, minor) =
        if is_ptx { bare::ptx_version(&image.bytes) } else { bare::cubin_version(&image.bytes) };
    let requirements = bare::cubin_requirements(&image.bytes);
    let extra_text = if is_ptx { Some(&[][..]) } else { requirements };
    let size = extra_text.map_or(ENTRY_SIZE, |text| (EXTRA_TEXT_START + text.len() + 1).next_multiple_of(8));
    let mut fields = vec![
        (KIND, if is_ptx { PTX } else { CUBIN }),
        (ENTRY_VERSION, 0x0101),
        (PAYLOAD_OFFSET, size as u64),
        (PAYLOAD_SIZE, payload.len() as u64),
        (MINOR_VERSION, minor),
        (MAJOR_VERSION, major),
        (CAPABILITY, capability),
        (FLAGS, FOR_64_BIT_LINUX | suffix | requirements.map_or(0, |_| HAS_REQUIREMENTS)),
    ];
    let Some(text) = extra_text else { return [header(size, &fields), payload].concat() };
    fields.extend([
        (EXTRAS_OFFSET, ENTRY_SIZE as u64),
        (EXTRA_TEXT_OFFSET, EXTRA_TEXT_START as u64),
        (EXTRA_TEXT_SIZE, text.len() as u64),
    ]);
    let mut header = header(size, &fields);
    // A zero stands before the text, and is not counted.
    header[EXTRA_TEXT_START + 1..][..text.len()].copy_from_slice(text);
    [header, payload].concat()
}

fn header(size: usize, fields: &[(Field, u64)]) -> Vec<u8> {
    let mut bytes = vec![0; size];
    for &((offset, size), value) in fields {
        bytes[offset as usize..][..size as usize].copy_from_slice(&value.to_le_bytes()[..size as usize]);
    }
    bytes
}

/// Bytes after the fat binary's end are ignored.
pub fn read(bytes: &[u8]) -> Result<Vec<DeviceImage>, Damage> {
    let field = |header, (offset, size): Field| number(header, offset, size);
    let mut rest = slice(bytes, field(bytes, OWN_SIZE)?, field(bytes, CONTENTS_SIZE)?)?;
    let mut images = Vec::new();
    while !rest.is_empty() {
        let offset = field(rest, PAYLOAD_OFFSET)?.max(ENTRY_SIZE as u64);
        let payload = slice(rest, offset, field(rest, PAYLOAD_SIZE)?)?;
        let flags = field(rest, FLAGS)?;
        let suffix: String =
            SUFFIXES.iter().filter(|&(_, flag)| flags & flag != 0).map(|(letter, _)| letter).collect();
        let target = c_string(format!("sm_{}{suffix}", field(rest, CAPABILITY)?));
        images.push(match (field(rest, KIND)?, flags & COMPRESSED) {
            (PTX | CUBIN, 0) => bare::read(payload)?,
            (PTX, _) => DeviceImage::bare(target, Format::Ptx, payload.to_vec()),
            (CUBIN, _) => DeviceImage::bare(target, Format::Native, payload.to_vec()),
            _ => DeviceImage::bare(target, Format::Bitcode, payload.to_vec()),
        });
        rest = &rest[offset as usize + payload.len()..];
    }
    Ok(images)
}
