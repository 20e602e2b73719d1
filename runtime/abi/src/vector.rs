//! What the runtime must know about a kernel's *vector entry*, which runs a row of threads at a time.

use std::ffi::CStr;

use crate::{PropertySet, Value};

/// The vector instructions that code may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum VectorLevel {
    Sse2 = 0,
    /// With the rest of `x86-64-v3`.
    Avx2 = 1,
    /// With the rest of `x86-64-v4`.
    Avx512 = 2,
}

/// Which threads make a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowShape {
    /// Neighbours along x. The last row of each line of a block may be short.
    Run = 0,
    /// A whole warp, which lies along x.
    Warp = 1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VectorFacts {
    pub level: VectorLevel,
    pub shape: RowShape,
    pub lanes: u32,
    /// The bytes in which a row keeps its variables while other rows run.
    pub frame_size: u32,
}

/// The rows of a narrower block would be too empty to pay.
const LEAST_WIDTH: u32 = 4;

const PROPERTIES: [&CStr; 4] = [c"vector_level", c"vector_rows", c"vector_lanes", c"vector_frame_size"];

impl VectorLevel {
    const ALL: [VectorLevel; 3] = [Self::Sse2, Self::Avx2, Self::Avx512];

    /// The highest that this processor has.
    pub fn of_host() -> VectorLevel {
        macro_rules! has {
            ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
        }
        if !has!("avx2" "fma" "f16c" "bmi1" "bmi2" "lzcnt" "popcnt") {
            Self::Sse2
        } else if !has!("avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl") {
            Self::Avx2
        } else {
            Self::Avx512
        }
    }

    /// The same features as [`Self::of_host`] asks for.
    pub fn llvm_features(self) -> &'static str {
        match self {
            Self::Sse2 => "+sse2",
            Self::Avx2 => "+avx2,+fma,+f16c,+bmi,+bmi2,+lzcnt,+popcnt",
            Self::Avx512 => "+avx512f,+avx512bw,+avx512cd,+avx512dq,+avx512vl,+bmi,+bmi2,+lzcnt,+popcnt",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sse2 => "SSE2",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
        }
    }

    pub fn register_bytes(self) -> u32 {
        16 << self as u32
    }
}

impl VectorFacts {
    /// Whether the entry can run a launch whose grid and blocks are this long in x.
    pub fn suits(&self, grid_width: u32, block_width: u32) -> bool {
        match self.shape {
            RowShape::Run => block_width >= LEAST_WIDTH,
            // The entry also takes it that an `int` can number the grid's threads.
            RowShape::Warp => {
                block_width.is_multiple_of(self.lanes)
                    && u64::from(grid_width) * u64::from(block_width) <= 1 << 31
            }
        }
    }

    pub fn rows_in(&self, [width, height, depth]: [u32; 3]) -> u32 {
        width.div_ceil(self.lanes) * height * depth
    }

    pub(crate) fn properties(&self) -> impl Iterator<Item = (&'static CStr, Value)> {
        let values = [self.level as u32, self.shape as u32, self.lanes, self.frame_size];
        PROPERTIES.into_iter().zip(values.map(Value::Integer))
    }

    /// `None` also for a level or a shape of a later release, whose kernels then take the general path.
    pub(crate) fn from_properties(set: &PropertySet) -> Option<Self> {
        let [level, shape, lanes, frame_size] = PROPERTIES.map(|name| set.integer(name));
        Some(VectorFacts {
            level: VectorLevel::ALL.into_iter().find(|&known| Some(known as u32) == level)?,
            shape: [RowShape::Run, RowShape::Warp].into_iter().find(|&known| Some(known as u32) == shape)?,
            lanes: lanes.filter(|&lanes| lanes > 0)?,
            frame_size: frame_size?,
        })
    }
}
