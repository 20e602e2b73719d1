//! The passes by name, and their order.

use chevronc_cir::Stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Pass {
    #[strum(to_string = "cxxabi-lowering", serialize = "cir-cxxabi-lowering")]
    CxxabiLowering,
    #[strum(to_string = "target-lowering", serialize = "cir-target-lowering")]
    TargetLowering,
    /// Upstream's tests know it as a part of a larger pass.
    #[strum(to_string = "registration", serialize = "cir-lowering-prepare")]
    Registration,
    CallConvLowering,
    ExpandPrintf,
    ExpandVectors,
    ExpandAsm,
    DefineArithmetic,
    Flatten,
    CpuKernels,
    OpenclKernels,
}

impl Pass {
    /// In the order in which they run.
    pub const ALL: &[Pass] = <Pass as strum::VariantArray>::VARIANTS;

    /// The stage that the pass works towards.
    pub(crate) fn stage(self) -> Stage {
        match self {
            Pass::CxxabiLowering | Pass::TargetLowering | Pass::Registration | Pass::CallConvLowering => {
                Stage::Abi
            }
            Pass::ExpandPrintf
            | Pass::ExpandVectors
            | Pass::ExpandAsm
            | Pass::DefineArithmetic
            | Pass::Flatten
            | Pass::CpuKernels
            | Pass::OpenclKernels => Stage::Flat,
        }
    }
}
