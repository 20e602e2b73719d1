//! Why a kernel has no vector entry.

use chevronc_cir::Location;

#[derive(Clone, Copy, Debug)]
pub struct Refusal {
    pub reason: Reason,
    pub location: Location,
}

/// Each completes "the kernel is not vectorised: ".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("it is too large with all that it calls")]
    TooLarge,
    #[error("this function is recursive")]
    Recursion,
    #[error("it calls a function through a pointer")]
    IndirectCall,
    #[error("it calls a function of another file")]
    ForeignCall,
    #[error("it prints, and a block's lines come in the order of its threads")]
    Prints,
    #[error("it jumps into the middle of a loop")]
    JumpIntoLoop,
    #[error("no vector holds a value of this type")]
    Type,
    #[error("this operation has no vector form")]
    Operation,
    #[error("its threads' own arrays are too large")]
    LargeArrays,
    #[error("its threads may go too many different ways")]
    ManyWays,
    #[error("it has too many loads and stores whose addresses lie far apart")]
    ManyScattered,
    #[error("this loop may wait for another thread")]
    WaitingLoop,
    #[error("some threads of a warp may pass by this barrier and go on working")]
    PartedAtBarrier,
    #[error("threads in another branch may take part in this warp operation")]
    PartedAtMeeting,
    #[error("most of its work is to follow indices such as this one, which vectors do more slowly")]
    Unprofitable,
}

impl Reason {
    pub fn at(self, location: Location) -> Refusal {
        Refusal { reason: self, location }
    }
}
