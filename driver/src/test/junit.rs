//! The report in JUnit's XML, which CI services show: one suite, with a test case for each run.

use std::fmt::Write;
use std::time::Duration;

use super::summary::{Outcome, Report, Totals};

pub fn xml(reports: &[Report], time: Duration) -> String {
    let Totals { failed, skipped, expected_failures, .. } = Totals::of(reports);
    let counts = format!(
        r#"tests="{}" failures="{failed}" errors="0" skipped="{}" time="{:.3}""#,
        reports.len(),
        skipped + expected_failures,
        time.as_secs_f64()
    );
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    let _ = writeln!(xml, "<testsuites {counts}>\n  <testsuite name=\"chevronc\" {counts}>");
    xml.extend(reports.iter().map(test_case));
    xml + "  </testsuite>\n</testsuites>\n"
}

fn test_case(report: &Report) -> String {
    let first_line = |text: &str| escape(text.lines().next().unwrap_or_default());
    let contents = match &report.outcome {
        Outcome::Passed | Outcome::Blessed(_) => String::new(),
        Outcome::Skipped(reason) => format!(r#"<skipped message="{}"/>"#, first_line(reason)),
        Outcome::FailedAsExpected(reason) => format!(r#"<skipped message="XFAIL: {}"/>"#, first_line(reason)),
        Outcome::Failed(reason) => {
            format!(r#"<failure message="{}">{}</failure>"#, first_line(reason), escape(reason))
        }
    };
    let file = escape(&report.path.to_string_lossy());
    let (name, time) = (escape(&report.title), report.time.as_secs_f64());
    format!(
        r#"    <testcase classname="{file}" name="{name}" file="{file}" time="{time:.3}">{contents}</testcase>"#
    ) + "\n"
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\n' | '\t' => escaped.push(character),
            // XML 1.0 has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}
