//! Which bases share a vtable pointer, by section 2.4 of the Itanium C++ ABI.
//!
//! A virtual base with no data but its vtable pointer is *nearly empty*. A class with no other dynamic base to
//! share a pointer with takes such a one as its primary base. Where several classes in one object have taken the
//! same one, the first in inheritance graph order keeps it, unless the whole class has taken it too.

use super::{BaseOffset, Hierarchy, POINTER, SubobjectIndex};
use crate::tree::{PrimaryBase, Program, RecordId};

/// What a class's virtual bases need for their layout.
#[derive(Default)]
pub(super) struct Sharing {
    pub primary: Option<PrimaryBase>,
    /// The virtual bases that get room of their own, in order.
    pub separate: Vec<RecordId>,
    /// The others, each with the base that holds it and its offset there.
    pub held: Vec<(RecordId, Holder, u64)>,
}

/// A base that the class places itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    Direct(RecordId),
    Virtual(RecordId),
}

impl Holder {
    pub fn class(self) -> RecordId {
        let (Self::Direct(class) | Self::Virtual(class)) = self;
        class
    }
}

impl Program<'_> {
    pub(super) fn share_vtable_pointers(&self, class: RecordId) -> Sharing {
        let direct = self[class].non_virtual_bases().find(|base| self[base.record].is_dynamic());
        let mut sharing =
            Sharing { primary: direct.map(|base| PrimaryBase::Direct(base.record)), ..Sharing::default() };
        if self[class].virtual_bases.is_empty() {
            return sharing;
        }
        let hierarchy = Hierarchy::new(self, class);
        let virtual_bases =
            || hierarchy.subobjects.iter().filter(|base| base.is_virtual).map(|base| base.class);
        let taker = |base| {
            let has_taken = |&index: &usize| {
                self[hierarchy[index].class].as_base.primary == Some(PrimaryBase::Virtual(base))
            };
            hierarchy.indices().skip(1).find(has_taken)
        };
        if sharing.primary.is_none() {
            let nearly_empty = || virtual_bases().filter(|&base| self.is_nearly_empty(base));
            let chosen = nearly_empty().find(|&base| taker(base).is_none()).or_else(|| nearly_empty().next());
            sharing.primary = chosen.map(PrimaryBase::Virtual);
        }
        let keeper = |base| taker(base).filter(|_| sharing.primary != Some(PrimaryBase::Virtual(base)));
        for base in virtual_bases() {
            match keeper(base) {
                Some(index) => {
                    let (holder, offset) = object_holding(&hierarchy, index, &keeper);
                    sharing.held.push((base, holder, offset));
                }
                None if sharing.primary == Some(PrimaryBase::Virtual(base)) => {}
                None => sharing.separate.push(base),
            }
        }
        sharing
    }

    pub fn is_nearly_empty(&self, class: RecordId) -> bool {
        self[class].is_dynamic() && self[class].as_base.size == POINTER.size
    }
}

/// The base that the class places itself and that has the subobject in it, and the subobject's offset there.
/// The class's direct bases are not placed yet, so offsets count from each of them.
fn object_holding(
    hierarchy: &Hierarchy,
    index: SubobjectIndex,
    keeper: &impl Fn(RecordId) -> Option<SubobjectIndex>,
) -> (Holder, u64) {
    let BaseOffset { within, bytes } = hierarchy[index].place;
    let Some(within) = within else {
        let mut direct = index;
        while hierarchy[direct].derived[0] != 0 {
            direct = hierarchy[direct].derived[0];
        }
        return (Holder::Direct(hierarchy[direct].class), bytes);
    };
    let (holder, start) =
        keeper(within).map_or((Holder::Virtual(within), 0), |outer| object_holding(hierarchy, outer, keeper));
    (holder, start + bytes)
}
