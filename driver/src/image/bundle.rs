//! Clang's offload bundle, in which HIP's runtime finds code objects: a table of entries, and then their bytes.

use super::{Damage, DeviceImage, bare, number, slice};

const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
/// A bundle always has an entry for the host, which is empty.
const HOST: &str = "host-x86_64-unknown-linux-gnu-";
const DEVICE_PREFIX: &str = "hipv4-amdgcn-amd-amdhsa--";
/// An entry's offset, size, and the length of its name.
const ENTRY_SIZE: usize = 24;
/// The runtime maps code objects where they lie.
const ALIGNMENT: usize = 4096;

pub fn starts(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

pub fn write(images: &[DeviceImage]) -> Vec<u8> {
    let named = images
        .iter()
        .map(|image| (format!("{DEVICE_PREFIX}{}", image.target.to_string_lossy()), &image.bytes[..]));
    let entries: Vec<_> = std::iter::once((HOST.to_owned(), &[][..])).chain(named).collect();
    let table_size = MAGIC.len() + 8 + entries.iter().map(|(name, _)| ENTRY_SIZE + name.len()).sum::<usize>();

    let mut table = [MAGIC, &(entries.len() as u64).to_le_bytes()].concat();
    let mut bundle = vec![0; table_size];
    for (name, bytes) in entries {
        bundle.resize(bundle.len().next_multiple_of(ALIGNMENT), 0);
        table.extend(
            [bundle.len(), bytes.len(), name.len()].into_iter().flat_map(|size| (size as u64).to_le_bytes()),
        );
        table.extend(name.as_bytes());
        bundle.extend(bytes);
    }
    bundle[..table_size].copy_from_slice(&table);
    bundle
}

pub fn read(bytes: &[u8]) -> Result<Vec<DeviceImage>, Damage> {
    let mut position = MAGIC.len() as u64;
    let count = number(bytes, position, 8)?;
    position += 8;
    let mut images = Vec::new();
    for _ in 0..count {
        let [offset, size, name_length] = [0, 8, 16].map(|field| number(bytes, position + field, 8));
        let name = slice(bytes, position + ENTRY_SIZE as u64, name_length?)?;
        position += (ENTRY_SIZE + name.len()) as u64;
        if !name.starts_with(b"host-") {
            images.push(bare::read(slice(bytes, offset?, size?)?)?);
        }
    }
    Ok(images)
}
