//! The inline PTX that has a meaning on every device: one `mov` from a special register, as in `mov.u32 %0, %laneid;`.

use super::{Axis, GpuOp, GridQuantity};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpecialRegister {
    /// It holds what this operation yields.
    Plain(GpuOp),
    /// It has a bit for each lane that is in one of these places, compared with the running lane.
    LaneMask { below: bool, own: bool, above: bool },
}

impl SpecialRegister {
    /// The register that an `asm`'s template moves to its first operand, if it does nothing else.
    pub fn moved_by(template: &str) -> Option<Self> {
        let statement =
            template.trim().trim_start_matches('{').trim_end_matches('}').trim().strip_suffix(';')?;
        let (instruction, operands) = statement.split_once(char::is_whitespace)?;
        let (target, source) = operands.split_once(',')?;
        let (register, bits) = Self::named(source.trim())?;
        let is_move = ["u", "s", "b"].iter().any(|kind| instruction == format!("mov.{kind}{bits}"));
        (is_move && matches!(target.trim(), "$0" | "${0}")).then_some(register)
    }

    /// With its width.
    fn named(name: &str) -> Option<(Self, u32)> {
        let mask = |below, own, above| Self::LaneMask { below, own, above };
        let register = match name {
            "%clock64" => return Some((Self::Plain(GpuOp::Clock), 64)),
            "%clock" => Self::Plain(GpuOp::Clock),
            "%laneid" => Self::Plain(GpuOp::LaneId),
            "WARP_SZ" => Self::Plain(GpuOp::WarpSize),
            "%lanemask_eq" => mask(false, true, false),
            "%lanemask_lt" => mask(true, false, false),
            "%lanemask_le" => mask(true, true, false),
            "%lanemask_gt" => mask(false, false, true),
            "%lanemask_ge" => mask(false, true, true),
            _ => Self::Plain(dimension(name)?),
        };
        Some((register, 32))
    }
}

fn dimension(name: &str) -> Option<GpuOp> {
    let (quantity, axis) = name.split_once('.')?;
    let quantity = match quantity {
        "%tid" => GridQuantity::ThreadId,
        "%ntid" => GridQuantity::BlockDim,
        "%ctaid" => GridQuantity::BlockId,
        "%nctaid" => GridQuantity::GridDim,
        _ => return None,
    };
    let axis = match axis {
        "x" => Axis::X,
        "y" => Axis::Y,
        "z" => Axis::Z,
        _ => return None,
    };
    Some(GpuOp::Dimension { quantity, axis })
}
