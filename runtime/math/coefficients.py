"""Prints src/coefficients.rs. Needs mpmath, and rustfmt afterwards.

Each polynomial minimises the greatest weighted error on its interval, by Remez's exchange algorithm on a grid. The
weight turns an error of the polynomial into a relative error of the function that uses it. Coefficients are rounded
one at a time from the lowest, and the rest are fitted again to make up for it.
"""

from mpmath import asin, atan, atanh, besselj, besseljzero, bessely, besselyzero, cbrt, cos, erf, erfc, exp, expm1
from mpmath import log, lu_solve, matrix, mp, mpf, pi, rgamma, sin, sqrt, tan, tanh, workprec

mp.prec = 256
GRID = 600
SINGLE, DOUBLE = 24, 53


def rounded(number, bits):
    with workprec(bits):
        return +number


def extrema(errors):
    """The place of the greatest error in each run of errors with one sign."""
    places = []
    for place, error in enumerate(errors):
        if not places or (error > 0) != (errors[places[-1]] > 0):
            places.append(place)
        elif abs(error) > abs(errors[places[-1]]):
            places[-1] = place
    return places


def remez(points, values, weights, terms):
    reference = [(GRID - 1) * i // terms for i in range(terms + 1)]
    for _ in range(30):
        rows = [[points[at] ** k for k in range(terms)] + [(-1) ** i / weights[at]] for i, at in enumerate(reference)]
        *coefficients, _ = lu_solve(matrix(rows), matrix([values[at] for at in reference]))
        errors = [(mp.polyval(coefficients[::-1], x) - y) * w for x, y, w in zip(points, values, weights)]
        places = extrema(errors)
        while len(places) > terms + 1:
            places.pop(0 if abs(errors[places[0]]) < abs(errors[places[-1]]) else -1)
        if places == reference or len(places) <= terms:
            break
        reference = places
    return coefficients


def fit(function, weight, low, high, terms, bits):
    middle, radius = (mpf(low) + high) / 2, (mpf(high) - low) / 2
    points = [middle - radius * cos(pi * (i + 0.5) / GRID) for i in range(GRID)]
    values, weights = [function(x) for x in points], [abs(weight(x)) for x in points]
    coefficients = []
    while len(coefficients) < terms:
        # Where the variable changes sign, its powers cannot be taken out of the fit.
        is_last_fit = low < 0 or len(coefficients) == 3
        found = remez(points, values, weights, terms - len(coefficients))
        for coefficient in found if is_last_fit else found[:1]:
            coefficients.append(rounded(coefficient, bits))
            values = [(y - coefficients[-1]) / x for x, y in zip(points, values)]
            weights = [w * abs(x) for x, w in zip(points, weights)]
    return coefficients, max(abs(y * w) for y, w in zip(values, weights))


def literals(numbers):
    return "&[" + ", ".join(repr(float(number)) for number in numbers) + "]"


def polynomial(name, meaning, function, weight, single, double):
    """`single` and `double` are each an interval and a number of terms."""
    (narrow, narrow_error), (wide, wide_error) = (
        fit(function, weight, *single, SINGLE),
        fit(function, weight, *double, DOUBLE),
    )
    print(f"\n/// {meaning} Errors: 2^{float(log(narrow_error, 2)):.1f} and 2^{float(log(wide_error, 2)):.1f}.")
    print(
        f"pub const {name}: ByPrecision<&[f64]> = ByPrecision {{ single: {literals(narrow)}, double: {literals(wide)} }};"
    )


def double_polynomial(name, meaning, function, weight, low, high, terms):
    coefficients, error = fit(function, weight, low, high, terms, DOUBLE)
    print(f"\n/// {meaning} Error: 2^{float(log(error, 2)):.1f}.")
    print(f"pub const {name}: &[f64] = {literals(coefficients)};")


def odd(name, function, limit, single_terms, double_terms, meaning):
    """Fits P in function(x) = x + x^3 P(x^2)."""
    rest = lambda z: (function(sqrt(z)) / sqrt(z) - 1) / z
    weight = lambda z: z * sqrt(z) / function(sqrt(z))
    meaning = f"`{meaning} = x + x³ P(x²)` up to {float(limit):.3f}."
    polynomial(name, meaning, rest, weight, (0, limit**2, single_terms), (0, limit**2, double_terms))


def constant_literal(value):
    head = rounded(value, DOUBLE)
    return f"Constant {{ head: {float(head)!r}, tail: {float(value - head)!r} }}"


def constant(name, value):
    print(f"pub const {name}: Constant = {constant_literal(value)};")


def pieces(value, widths):
    for width in widths:
        piece = rounded(value, width)
        value -= piece
        yield piece


print("//! Written by `coefficients.py`, which states the method. Polynomials start at their constant term.")
print("#![allow(clippy::approx_constant)]\n\nuse crate::real::{ByPrecision, Constant};\n")
constant("LN_2", log(2))
constant("LN_10", log(10))
constant("LOG2_E", 1 / log(2))
constant("LOG10_E", 1 / log(10))
constant("LOG10_2", log(2, 10))
constant("THREE_HALVES_LN_2", 1.5 * log(2))
constant("HALF_PI", pi / 2)
constant("PI", +pi)
print("\n/// Their sum is π/2. All but the last are short, so that their multiples are exact.")
single, double = pieces(pi / 2, [11, 11, 11, SINGLE]), pieces(pi / 2, [27, 25, 27, DOUBLE])
print(
    f"pub const HALF_PI_PIECES: ByPrecision<&[f64]> = ByPrecision {{ single: {literals(single)}, double: {literals(double)} }};"
)

# Each interval is a little wider than in theory, since the reduction that leads to it rounds.
R, S, QUARTER = mpf("0.3467"), mpf("0.1716"), mpf("0.787")
exp_rest = lambda r: (expm1(r) - r) / r**2
polynomial(
    "EXP",
    "`exp(r) = 1 + r + r² P(r)` within ln(2)/2.",
    exp_rest,
    lambda r: (r * r + 0.002) / exp(r),
    (-R, R, 5),
    (-R, R, 10),
)
polynomial("EXPM1", "As [`EXP`], for `exp(r) - 1`.", exp_rest, lambda r: abs(r) + 0.05, (-R, R, 6), (-R, R, 11))
log_rest = lambda z: (2 * atanh(sqrt(z)) / sqrt(z) - 2) / z
polynomial("LOG", "`2 atanh(s) = 2s + s³ P(s²)` up to 0.172.", log_rest, lambda z: z / 2, (0, S * S, 3), (0, S * S, 7))
double_polynomial(
    "POW_LOG",
    "`3 atanh(s) = 3s + s³ + s⁵ P(s²)` up to 0.172.",
    lambda z: (1.5 * log_rest(z) - 1) / z,
    lambda z: z * z / 3,
    0,
    S * S,
    8,
)
double_polynomial(
    "POWF_LOG2",
    "`2 atanh(s) / ln(2) = s P(s²)` up to 0.172.",
    lambda z: (2 + z * log_rest(z)) / log(2),
    lambda z: log(2) / 2,
    0,
    S * S,
    5,
)
double_polynomial(
    "POWF_EXP2",
    "`exp2(r) = 1 + r P(r)` within 1/2.",
    lambda r: (2**r - 1) / r,
    lambda r: (abs(r) + 0.1) / 2**r,
    -0.5,
    0.5,
    6,
)
odd("SIN", sin, QUARTER, 3, 6, "sin(x)")
cos_rest = lambda z: (cos(sqrt(z)) - 1 + z / 2) / z**2
polynomial(
    "COS",
    "`cos(x) = 1 - x²/2 + x⁴ P(x²)` up to 0.787.",
    cos_rest,
    lambda z: z * z / cos(sqrt(z)),
    (0, QUARTER**2, 3),
    (0, QUARTER**2, 6),
)
odd("TAN", tan, QUARTER, 6, 14, "tan(x)")
odd("ASIN", asin, mpf(0.5), 5, 12, "asin(x)")
odd("ATAN", atan, mpf(1), 8, 20, "atan(x)")
odd("TANH", tanh, mpf(0.875), 6, 14, "tanh(x)")
polynomial(
    "ERF",
    "`erf(x) = x + x P(x²)` up to 1.",
    lambda z: erf(sqrt(z)) / sqrt(z) - 1,
    lambda z: sqrt(z) / erf(sqrt(z)),
    (0, 1, 7),
    (0, 1, 12),
)
polynomial(
    "ERF_TAIL",
    "`erf(x) = 1 - exp(P(x - 1))` from 1 to 4, or to 6.",
    lambda t: log(erfc(t + 1)),
    lambda t: erfc(t + 1) + 1e-14,
    (0, 3, 7),
    (0, 5, 19),
)


def scaled_erfc(centred):
    w = centred + 0.5
    x = 4 * w / (1 - w)
    return ((1 + 2 * x) * exp(x * x) * erfc(x) - 1) / w


meaning = "`(1 + 2x) exp(x²) erfc(x) = 1 + w P(w - 1/2)`, where `w = x / (x + 4)`, up to 9.3 or 27."
polynomial("ERFC", meaning, scaled_erfc, lambda centred: centred + 0.55, (-0.5, 0.2, 10), (-0.5, 0.372, 23))
double_polynomial(
    "CBRT", "`cbrt(x) = P(x)` from 0.35 to 2.83, as a first guess.", cbrt, lambda x: 1 / cbrt(x), 0.35, 2.83, 5
)
meaning = "`1 / Γ(1 + t) = 1 + t P(t)` within 1/2."
double_polynomial("RECIPROCAL_GAMMA", meaning, lambda t: (rgamma(1 + t) - 1) / t, lambda t: abs(t) + 0.1, -0.5, 0.5, 16)

print("\n// The zeros of Bessel functions below 9, each with the slope there.")
for name, function, zero, order in [
    ("J0", besselj, besseljzero, 0),
    ("J1", besselj, besseljzero, 1),
    ("Y0", bessely, besselyzero, 0),
    ("Y1", bessely, besselyzero, 1),
]:
    places = [place for place in (zero(order, number) for number in (1, 2, 3)) if place < 9]
    entries = [f"({constant_literal(place)}, {float(function(order, place, derivative=1))!r})" for place in places]
    print(f"pub const {name}_ZEROS: &[(Constant, f64)] = &[{', '.join(entries)}];")
