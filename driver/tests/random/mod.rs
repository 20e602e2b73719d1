//! Tests on generated programs. Each takes a few seeds by default; docs/testing.md shows how to run more.

mod csmith;
mod hierarchies;
mod kernels;
mod signatures;

use std::env;
use std::ops::Range;

/// `SEEDS=FIRST..END`, or else `quick`.
fn seeds(quick: Range<u64>) -> Range<u64> {
    let Ok(text) = env::var("SEEDS") else { return quick };
    let range = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    range.expect("SEEDS should look like 0..100")
}
