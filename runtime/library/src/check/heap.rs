//! The host's own heap, so that a report can name a block of it and a copy can be held to its size.

use std::collections::BTreeMap;
use std::sync::Mutex;

use chevronc_abi::check::{Action, Manner};

use super::host;
use super::kernel::Access;
use super::objects::Extent;
use super::site::Site;
use crate::lock;
use crate::memory::Address;

pub const NOUN: &str = "host allocation";

static BLOCKS: Mutex<BTreeMap<Address, Extent>> = Mutex::new(BTreeMap::new());

pub fn allocated(start: Address, size: usize, site: Site) {
    if start != 0 {
        lock(&BLOCKS).insert(start, Extent { start, size, made_at: site.or_else(host::caller) });
    }
}

/// The C library is about to free this pointer, and will write to it in doing so.
pub fn releasing(address: Address, site: Site) {
    if lock(&BLOCKS).remove(&address).is_none() {
        host::access(Access {
            address,
            origin: address,
            size: 1,
            manner: Manner::of_bytes(Action::Write),
            site,
        });
    }
}

pub(super) fn containing(address: Address) -> Option<Extent> {
    let last = lock(&BLOCKS).range(..=address).next_back().map(|(_, block)| *block);
    last.filter(|block| block.contains(address))
}
