//! Holds what kernels print until the host waits for the device, as a GPU does.
//!
//! Text is delivered in the order of launches and blocks, so it does not depend on which thread ran a block.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::{lock, platform};

/// Beyond this many bytes, text is delivered early. A GPU would lose it.
const CAPACITY: usize = 16 << 20;

/// Where text comes from. The block's index has z first, so that places sort as blocks are numbered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub launch: u64,
    pub block: [u32; 3],
}

struct Held {
    texts: BTreeMap<Place, Vec<u8>>,
    size: usize,
}

static HELD: Mutex<Held> = Mutex::new(Held { texts: BTreeMap::new(), size: 0 });

impl Held {
    fn write(&self) {
        self.texts.values().for_each(|text| platform::write_output(text));
    }

    fn deliver(&mut self) {
        self.write();
        self.texts.clear();
        self.size = 0;
    }
}

pub fn number_launch() -> u64 {
    static LAUNCHES: AtomicU64 = AtomicU64::new(0);
    LAUNCHES.fetch_add(1, Ordering::Relaxed)
}

pub fn hold(place: Place, text: &[u8]) {
    let mut held = lock(&HELD);
    held.texts.entry(place).or_default().extend_from_slice(text);
    held.size += text.len();
    if held.size > CAPACITY {
        held.deliver();
    }
}

pub fn deliver() {
    lock(&HELD).deliver();
}

/// Writes out all that the host and kernels have printed, for a process that is about to end.
///
/// The heap may be damaged, so this frees nothing; the crash may have come with the lock held, so it waits only a while.
pub fn rescue() {
    platform::flush_output();
    for _ in 0..100 {
        if let Ok(mut held) = HELD.try_lock() {
            held.write();
            std::mem::forget(std::mem::take(&mut held.texts));
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    platform::flush_output();
}
