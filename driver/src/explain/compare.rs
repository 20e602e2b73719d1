//! `--compare`: the facts of two explanations side by side, where they differ.

use std::collections::HashMap;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::model::Explanation;
use super::text::{self, Paragraph};

/// The left column is as wide as its longest value, up to this.
const WIDEST_COLUMN: usize = 64;

/// A label, and its value in each dialect.
type Row<'a> = (&'a str, &'a str, &'a str);

pub fn render(hip: &Explanation, cuda: &Explanation) -> String {
    let (hip, cuda) = (text::paragraphs(hip), text::paragraphs(cuda));
    let differences: Vec<_> = pair(&hip, &cuda).into_iter().filter_map(difference).collect();
    if differences.is_empty() {
        return "HIP and CUDA differ in nothing here.\n".into();
    }
    let rows = differences.iter().flat_map(|(_, rows)| rows);
    let width = rows.map(|(_, left, _)| left.chars().count()).max().unwrap_or_default().min(WIDEST_COLUMN);
    let write_row = |output: &mut String, (label, left, right): Row| {
        text::write_row(output, label, &format!("{left:width$} | {right}"));
    };

    let mut output = String::new();
    write_row(&mut output, ("", "HIP", "CUDA"));
    for (paragraph, rows) in differences {
        text::write_heading(&mut output, paragraph);
        rows.into_iter().for_each(|row| write_row(&mut output, row));
    }
    output
}

/// Paragraphs with the same heading belong together. `#ifdef` can leave one without a partner.
fn pair<'a>(hip: &'a [Paragraph], cuda: &'a [Paragraph]) -> Vec<[Option<&'a Paragraph>; 2]> {
    let headings = |paragraphs: &'a [Paragraph]| paragraphs.iter().map(|it| &it.heading).collect::<Vec<_>>();
    let mut pairs = Vec::new();
    for change in capture_diff_slices(Algorithm::Myers, &headings(hip), &headings(cuda)) {
        let (left, right) = (hip[change.old_range()].iter(), cuda[change.new_range()].iter());
        if change.tag() == DiffTag::Equal {
            pairs.extend(left.zip(right).map(|(left, right)| [Some(left), Some(right)]));
        } else {
            pairs.extend(left.map(|left| [Some(left), None]).chain(right.map(|right| [None, Some(right)])));
        }
    }
    pairs
}

fn difference<'a>(pair: [Option<&'a Paragraph>; 2]) -> Option<(&'a Paragraph, Vec<Row<'a>>)> {
    let [Some(hip), Some(cuda)] = pair else {
        let [left, right] = pair.map(|paragraph| if paragraph.is_some() { "yes" } else { "no" });
        return Some((pair[0].or(pair[1])?, vec![("compiled", left, right)]));
    };
    let (left, right) = (facts(hip), facts(cuda));
    let others: HashMap<_, _> = right.iter().map(|(label, values)| (*label, values.as_slice())).collect();
    let only_right = right.iter().filter(|(label, _)| left.iter().all(|(known, _)| known != label));
    let only_right: Vec<_> = only_right.map(|&(label, _)| (label, Vec::new())).collect();
    let mut rows = Vec::new();
    for (label, values) in left.iter().chain(&only_right) {
        let other = others.get(label).copied().unwrap_or_default();
        let line = |values: &[&'a str], index| values.get(index).copied().unwrap_or_default();
        let count = if values == other { 0 } else { values.len().max(other.len()) };
        let label = |index| if index == 0 { *label } else { "" };
        rows.extend((0..count).map(|index| (label(index), line(values, index), line(other, index))));
    }
    (!rows.is_empty()).then_some((hip, rows))
}

/// Each label with all the lines of its value.
fn facts(paragraph: &Paragraph) -> Vec<(&str, Vec<&str>)> {
    let facts = paragraph.facts.chunk_by(|(first, _), (next, _)| next.is_empty() || next == first);
    facts
        .map(|lines| (lines[0].0.as_str(), lines.iter().map(|(_, value)| value.as_str()).collect()))
        .collect()
}
