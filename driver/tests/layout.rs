//! Sizes, alignments and offsets are clang's.

use crate::support::assert_prints_as_with_clang;

#[test]
fn records() {
    assert_prints_as_with_clang("layout/records.c");
}

#[test]
fn bit_fields() {
    assert_prints_as_with_clang("layout/bit_fields.c");
}

#[test]
fn classes() {
    assert_prints_as_with_clang("layout/classes.cpp");
}

#[test]
fn bases() {
    assert_prints_as_with_clang("layout/bases.cpp");
}
