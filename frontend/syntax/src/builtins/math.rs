//! The functions of C's math library. Each is a built-in for `float`, `double` and `long double`.

use strum::{EnumIter, IntoStaticStr};

use super::prototype::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[rustfmt::skip]
pub enum MathFunction {
    Sin, Cos, Tan, Asin, Acos, Atan, Atan2, Sincos,
    Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
    Exp, Exp2, Exp10, Expm1, Log, Log2, Log10, Log1p, Pow, Sqrt, Cbrt, Hypot,
    Erf, Erfc, Lgamma, Tgamma, J0, J1, Jn, Y0, Y1, Yn,
    Ceil, Floor, Trunc, Round, Roundeven, Rint, Nearbyint, Lround, Llround, Lrint, Llrint,
    Fmod, Remainder, Remquo, Modf, Frexp, Logb, Ilogb, Ldexp, Scalbn, Scalbln,
    Fabs, Copysign, Fmin, Fmax, Fdim, Fma, Nextafter, Nexttoward,
}

impl MathFunction {
    /// Its result and parameters.
    pub(super) fn types(self) -> (CType, &'static [CType]) {
        use MathFunction::*;
        match self {
            Atan2 | Pow | Hypot | Fmod | Remainder | Copysign | Fmin | Fmax | Fdim | Nextafter => {
                (T, &[T, T])
            }
            Fma => (T, &[T, T, T]),
            Sincos => (VOID, &[T, T_POINTER, T_POINTER]),
            Jn | Yn => (T, &[INT, T]),
            Lround | Lrint => (LONG, &[T]),
            Llround | Llrint => (LONG_LONG, &[T]),
            Remquo => (T, &[T, T, INT_POINTER]),
            Modf => (T, &[T, T_POINTER]),
            Frexp => (T, &[T, INT_POINTER]),
            Ilogb => (INT, &[T]),
            Ldexp | Scalbn => (T, &[T, INT]),
            Scalbln => (T, &[T, LONG]),
            Nexttoward => (T, &[T, LONG_DOUBLE]),
            _ => (T, &[T]),
        }
    }

    pub(super) fn folds(self) -> bool {
        use MathFunction::*;
        !matches!(self, Sincos | Remquo | J0 | J1 | Jn | Y0 | Y1 | Yn)
    }

    pub(super) fn is_host_only(self) -> bool {
        matches!(self, Self::Nexttoward)
    }
}
