//! The C functions that kernels call, each under C's name with a prefix.
#![allow(unsafe_code)]

use std::ffi::c_void;

use half::f16;

use crate::{Formula, bessel, gamma, rare};

pub const PREFIX: &str = "__chevronc_";

/// The ones that NVIDIA's GPUs give.
const NAN: f32 = f32::from_bits(0x7fff_ffff);
const HALF_NAN: u16 = 0x7fff;

struct Symbol {
    name: &'static str,
    address: *const c_void,
}

// SAFETY: the address is a function's, and is never written through.
unsafe impl Sync for Symbol {}

/// Defines each function for `double` and for `float`, and lists them all.
macro_rules! entry_points {
    (
        formulas: { $($double:ident $single:ident ($($operand:ident),*) = $formula:ident;)* }
        others: { $($others:tt)* }
    ) => {
        entry_points! {
            $(
                $double($($operand: f64),*) -> f64 = match Formula::$formula.apply(&[$($operand),*]) {
                    (result, true) => result,
                    (_, false) => rare::$double($($operand),*),
                };
                $single($($operand: f32),*) -> f32 = match Formula::$formula.apply(&[$($operand),*]) {
                    (result, true) => result,
                    (_, false) => narrow(rare::$double($($operand.into()),*)),
                };
            )*
            $($others)*
        }
    };
    ($($name:ident ($($parameter:ident: $type:ty),*) $(-> $result:ty)? = $body:expr;)*) => {
        $(
            #[unsafe(export_name = concat!("__chevronc_", stringify!($name)))]
            extern "C" fn $name($($parameter: $type),*) $(-> $result)? {
                $body
            }
        )*

        /// A link keeps the functions by asking for this one symbol.
        #[unsafe(no_mangle)]
        static CHEVRONC_MATH_SYMBOLS: &[Symbol] =
            &[$(Symbol { name: concat!("__chevronc_", stringify!($name)), address: $name as _ }),*];
    };
}

entry_points! {
    formulas: {
        exp expf(x) = Exp;
        exp2 exp2f(x) = Exp2;
        exp10 exp10f(x) = Exp10;
        expm1 expm1f(x) = Expm1;
        log logf(x) = Log;
        log2 log2f(x) = Log2;
        log10 log10f(x) = Log10;
        log1p log1pf(x) = Log1p;
        pow powf(x, y) = Pow;
        cbrt cbrtf(x) = Cbrt;
        hypot hypotf(x, y) = Hypot;
        sin sinf(x) = Sin;
        cos cosf(x) = Cos;
        tan tanf(x) = Tan;
        asin asinf(x) = Asin;
        acos acosf(x) = Acos;
        atan atanf(x) = Atan;
        atan2 atan2f(y, x) = Atan2;
        sinh sinhf(x) = Sinh;
        cosh coshf(x) = Cosh;
        tanh tanhf(x) = Tanh;
        asinh asinhf(x) = Asinh;
        acosh acoshf(x) = Acosh;
        atanh atanhf(x) = Atanh;
        erf erff(x) = Erf;
        erfc erfcf(x) = Erfc;
    }
    others: {
        sincos(x: f64, sine: *mut f64, cosine: *mut f64) = store([(sine, sin(x)), (cosine, cos(x))]);
        sincosf(x: f32, sine: *mut f32, cosine: *mut f32) = store([(sine, sinf(x)), (cosine, cosf(x))]);
        lgamma(x: f64) -> f64 = libm::lgamma(x);
        lgammaf(x: f32) -> f32 = narrow(lgamma(x.into()));
        tgamma(x: f64) -> f64 = gamma::tgamma(x);
        tgammaf(x: f32) -> f32 = narrow(tgamma(x.into()));
        j0(x: f64) -> f64 = bessel::j0(x);
        j0f(x: f32) -> f32 = narrow(j0(x.into()));
        j1(x: f64) -> f64 = bessel::j1(x);
        j1f(x: f32) -> f32 = narrow(j1(x.into()));
        y0(x: f64) -> f64 = bessel::y0(x);
        y0f(x: f32) -> f32 = narrow(y0(x.into()));
        y1(x: f64) -> f64 = bessel::y1(x);
        y1f(x: f32) -> f32 = narrow(y1(x.into()));
        // CUDA's have no negative orders.
        jn(order: i32, x: f64) -> f64 = if order < 0 { f64::NAN } else { libm::jn(order, x) };
        jnf(order: i32, x: f32) -> f32 = narrow(jn(order, x.into()));
        yn(order: i32, x: f64) -> f64 = if order < 0 { f64::NAN } else { libm::yn(order, x) };
        ynf(order: i32, x: f32) -> f32 = narrow(yn(order, x.into()));

        // These are exact, but libraries differ in their NaNs, their zeros and the bits of a quotient.
        fmod(x: f64, y: f64) -> f64 = libm::fmod(x, y);
        fmodf(x: f32, y: f32) -> f32 = narrow(libm::fmodf(x, y).into());
        remainder(x: f64, y: f64) -> f64 = libm::remainder(x, y);
        remainderf(x: f32, y: f32) -> f32 = narrow(remainder(x.into(), y.into()));
        remquo(x: f64, y: f64, quotient: *mut i32) -> f64 = {
            let (remainder, low_bits) = libm::remquo(x, y);
            store([(quotient, low_bits % 8)]);
            remainder
        };
        remquof(x: f32, y: f32, quotient: *mut i32) -> f32 = narrow(remquo(x.into(), y.into(), quotient));

        // The conversions of `half`, by F16C's instructions where the processor has them.
        widen_half(bits: u16) -> f32 = f16::from_bits(bits).to_f32();
        narrow_half(value: f32) -> u16 = if value.is_nan() { HALF_NAN } else { f16::from_f32(value).to_bits() };
    }
}

fn narrow(value: f64) -> f32 {
    if value.is_nan() { NAN } else { value as f32 }
}

fn store<T, const COUNT: usize>(results: [(*mut T, T); COUNT]) {
    for (address, value) in results {
        // SAFETY: the kernel passes what C's function asks for.
        unsafe { address.write_unaligned(value) };
    }
}

/// The name and address of every function, for code that is compiled in memory.
pub fn symbols() -> impl Iterator<Item = (&'static str, usize)> {
    CHEVRONC_MATH_SYMBOLS.iter().map(|symbol| (symbol.name, symbol.address as usize))
}

/// Whether there is a function for C's of this name.
pub fn has_function(name: &str) -> bool {
    symbols().any(|(symbol, _)| symbol.strip_prefix(PREFIX) == Some(name))
}
