//! `--html`: one page that holds its script, its style and the files' compilations as JSON.

mod data;
mod links;
mod symbols;

use super::Unit;

const MARKUP: &str = include_str!("page.html");
const STYLE: &str = concat!(
    include_str!("styles/frame.css"),
    include_str!("styles/listings.css"),
    include_str!("styles/launch.css"),
    include_str!("styles/narrow.css"),
);

/// Each comes after the modules that it imports.
const SCRIPTS: [&str; 12] = [
    include_str!("scripts/elements.js"),
    include_str!("scripts/labels.js"),
    include_str!("scripts/glossary.js"),
    include_str!("scripts/syntax.js"),
    include_str!("scripts/listing.js"),
    include_str!("scripts/pane.js"),
    include_str!("scripts/steps.js"),
    include_str!("scripts/layouts.js"),
    include_str!("scripts/drawing.js"),
    include_str!("scripts/notes.js"),
    include_str!("scripts/stepper.js"),
    include_str!("scripts/main.js"),
];

pub fn render(units: &[Unit]) -> String {
    let json = serde_json::to_string(&data::gather(units)).expect("the page's data is plain");
    // Together the modules form one, in which they need no imports.
    let lines = SCRIPTS.iter().flat_map(|script| script.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    // The user's text goes in last, so it is never taken for a marker. With no `<`, it cannot end its element.
    MARKUP.replacen("/* style */", STYLE, 1).replacen("/* script */", &script, 1).replacen(
        "\"data\"</script>",
        &(json.replace('<', "\\u003c") + "</script>"),
        1,
    )
}
