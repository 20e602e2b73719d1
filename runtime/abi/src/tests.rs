//! Descriptors read back as they were written.

#![allow(unsafe_code)]

use std::ptr;

use crate::*;

fn facts() -> KernelFacts {
    KernelFacts {
        shared_size: 48,
        shared_extent: 64,
        frame_size: 24,
        resumable: true,
        warp_size: 32,
        capability: Some(80),
        max_threads: 128,
        parameters: vec![Parameter { size: 8, alignment: 8 }, Parameter { size: 300, alignment: 4 }],
        vector: Some(VectorFacts {
            level: VectorLevel::Avx2,
            shape: RowShape::Warp,
            lanes: 32,
            frame_size: 192,
        }),
    }
}

fn collection() -> Binaries {
    let cpu = Binary {
        target: CPU_TARGET.into(),
        format: Format::Linked,
        bytes: Vec::new(),
        entries: vec![
            Entry { address: 0x1000, name: c"fill".into(), size: 0, kind: EntryKind::Kernel },
            Entry { address: 0x2000, name: c"gain".into(), size: 4, kind: EntryKind::Variable },
        ],
        property_sets: vec![facts().to_properties(c"fill".into())],
    };
    let gpu = Binary {
        target: c"sm_90".into(),
        format: Format::Ptx,
        bytes: b"with\0zeros\0".to_vec(),
        entries: Vec::new(),
        property_sets: Vec::new(),
    };
    Binaries { binaries: vec![cpu, gpu] }
}

fn import(root: *const flat::Binaries) -> Result<Binaries, ImportError> {
    // SAFETY: each test keeps what it passes alive.
    unsafe { Binaries::import(root.cast()) }
}

#[test]
fn an_exported_collection_reads_back_after_it_has_moved() {
    let exported = collection().export();
    let root = ptr::from_ref(exported.as_flat());
    let _moved = Box::new(exported);
    assert_eq!(import(root), Ok(collection()));
}

#[test]
fn other_formats_and_versions_are_refused() {
    assert_eq!(import(b"__CLANG_OFFLOAD_BUNDLE__".as_ptr().cast()), Err(ImportError::Foreign));

    let binaries = flat::Span { start: ptr::null(), end: ptr::null() };
    let newer = flat::Binaries { magic: flat::MAGIC, version: 9, binaries };
    assert_eq!(import(&newer), Err(ImportError::Version(9)));
}

#[test]
fn kernel_facts_read_back_only_when_complete() {
    let mut set = facts().to_properties(c"fill".into());
    assert_eq!(KernelFacts::from_properties(&set), Some(facts()));
    set.properties.remove(0);
    assert_eq!(KernelFacts::from_properties(&set), None);
}
