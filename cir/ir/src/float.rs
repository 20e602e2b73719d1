//! Floating-point bits in every format, to and from `f64` and text.

use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert};

use crate::FloatKind;

/// Calls a generic function with the software float type that `kind` stands for.
macro_rules! in_format {
    ($kind:expr, $function:ident($argument:expr)) => {
        match $kind {
            FloatKind::F16 => $function::<Half>($argument),
            FloatKind::BF16 => $function::<BFloat>($argument),
            FloatKind::Float => $function::<Single>($argument),
            FloatKind::Double => $function::<Double>($argument),
            FloatKind::LongDouble => $function::<X87DoubleExtended>($argument),
            FloatKind::F128 => $function::<Quad>($argument),
        }
    };
}

impl FloatKind {
    pub(crate) fn round(self, value: f64) -> u128 {
        in_format!(self, round(value))
    }

    /// Text that reads back to the same bits: six decimals, else all digits, else the bits in hexadecimal.
    pub(crate) fn spell(self, bits: u128) -> String {
        in_format!(self, spell(bits))
    }

    pub(crate) fn read(self, text: &str) -> Option<u128> {
        in_format!(self, read(text))
    }
}

fn round<F: Float>(value: f64) -> u128
where
    Double: FloatConvert<F>,
{
    Double::from_bits(value.to_bits().into()).convert(&mut false).value.to_bits()
}

fn spell<F: Float>(bits: u128) -> String {
    let value = F::from_bits(bits);
    let exact = |text: &String| text.contains('.') && read::<F>(text) == Some(bits);
    Some(format!("{value:#padding$.6}", padding = 0))
        .filter(exact)
        .or_else(|| Some(value.to_string()).filter(exact))
        .unwrap_or_else(|| format!("0x{bits:0digits$X}", digits = F::BITS / 4))
}

fn read<F: Float>(text: &str) -> Option<u128> {
    match text.strip_prefix("0x") {
        Some(digits) => u128::from_str_radix(digits, 16)
            .ok()
            .filter(|bits| bits.leading_zeros() as usize >= 128 - F::BITS),
        None => text.parse::<F>().ok().filter(|value| value.is_finite()).map(F::to_bits),
    }
}
