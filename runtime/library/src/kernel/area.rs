//! Memory that a kernel is lent, and that the next launch uses again.

use std::ops::Range;

use chevronc_abi::AREA_ALIGNMENT;

/// Reusable bytes, aligned for anything that a kernel keeps in them.
#[derive(Default)]
pub struct Area(Vec<u8>);

impl Area {
    pub fn range(&self) -> Range<usize> {
        self.0.as_ptr() as usize..self.0.as_ptr() as usize + self.0.len()
    }

    pub fn reserve(&mut self, size: usize) -> *mut u8 {
        if self.0.len() < size + AREA_ALIGNMENT {
            self.0 = vec![0; size + AREA_ALIGNMENT];
        }
        let start = self.0.as_mut_ptr();
        start.wrapping_add(start.align_offset(AREA_ALIGNMENT))
    }
}
