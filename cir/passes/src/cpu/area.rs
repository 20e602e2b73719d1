//! Places variables one after another in memory that the runtime provides.

use chevronc_abi::AREA_ALIGNMENT;
use chevronc_cir::{Align, Location};

use crate::PassError;

/// Far more than a GPU has for a block or a thread, and little enough that sizes cannot overflow.
const LARGEST_AREA: u64 = 1 << 30;

#[derive(Clone, Copy)]
pub struct Area {
    end: u32,
    align: Align,
}

impl Area {
    pub const EMPTY: Area = Area { end: 0, align: Align::ONE };

    /// Returns the variable's offset.
    pub fn reserve(&mut self, size: u64, align: Align, location: Location) -> Result<u32, PassError> {
        if align.bytes() > AREA_ALIGNMENT as u64 {
            let message =
                format!("the cpu device cannot align this variable to more than {AREA_ALIGNMENT} bytes");
            return Err(PassError::at(location, message));
        }
        let offset = align.round_up(self.end.into());
        let end = offset.saturating_add(size);
        if end > LARGEST_AREA {
            return Err(PassError::at(
                location,
                "with this variable, a kernel's variables take more than 1 GiB",
            ));
        }
        *self = Area { end: end as u32, align: self.align.max(align) };
        Ok(offset as u32)
    }

    pub fn end(self) -> u32 {
        self.end
    }

    /// The distance between areas like this one in an array.
    pub fn stride(self) -> u32 {
        self.align.round_up(self.end.into()) as u32
    }
}
