//! Lists the files of `frontend/include` as a table, sorted by name, that embeds their text.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../include");
    println!("cargo::rerun-if-changed=../include");

    let mut names = Vec::new();
    for entry in WalkDir::new(&root) {
        let entry = entry?;
        if entry.file_type().is_file() {
            names.push(entry.path().strip_prefix(&root)?.display().to_string());
        }
    }
    names.sort();

    let mut table = String::from("&[\n");
    for name in names {
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/../include/", {name:?})"#);
        writeln!(table, "({name:?}, include_str!({path})),")?;
    }
    table.push(']');
    fs::write(Path::new(&env::var("OUT_DIR")?).join("headers.rs"), table)?;
    Ok(())
}
