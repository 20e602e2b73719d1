//! `--only`: cuts printed CIR or LLVM IR down to the named functions and globals.
//!
//! The cut comes after all passes, so what is kept reads as it does in the whole module. The result is a module
//! too: it has the types, globals and metadata that the kept code uses, and declares the functions.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use chevronc_llvm::Format;
use regex_lite::Regex;

use super::{Item, Keep, Kind, Syntax};
use crate::failure::Failure;
use crate::settings::Goal;

/// What only a definition in LLVM IR may have before its name.
const WORDS_OF_DEFINITIONS: [&str; 8] =
    ["define", "private", "internal", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr"];

/// A CIR module lists its constructors and destructors, which the excerpt may lack.
static CIR_STRUCTORS: LazyLock<Regex> = LazyLock::new(|| {
    let list = r"cir\.global_[cd]tors = \[[^\]]*\]";
    Regex::new(&format!("{list}, |(?:, )?{list}")).expect("the pattern is valid")
});
static CIR_PARAMETER_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"%\w+: ").expect("the pattern is valid"));

#[derive(clap::Args, Clone, Debug, Default)]
pub struct OnlyFlags {
    /// With -emit-cir or -emit-llvm, print only this function or global; * is a wildcard; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// With --only, also print the functions that those use, however indirectly
    #[arg(long, requires = "only")]
    follow_calls: bool,
}

impl OnlyFlags {
    /// Refuses a goal whose result cannot be cut.
    pub fn check(&self, goal: Goal) -> Result<(), Failure> {
        if self.only.is_empty() || matches!(goal, Goal::Cir(_) | Goal::Llvm(Format::Text)) {
            return Ok(());
        }
        Err(Failure::usage("--only applies to printed IR")
            .with_help("add -emit-cir or -emit-llvm, without -c"))
    }

    /// Takes and returns a printed module in pieces.
    pub fn cut(&self, parts: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, Failure> {
        if self.only.is_empty() {
            return Ok(parts);
        }
        let keep = Keep { patterns: self.only.clone(), follows_calls: self.follow_calls };
        let text = excerpt(&String::from_utf8_lossy(&parts.concat()), &keep);
        text.map(|text| vec![text.into_bytes()])
            .map_err(|problem| Failure::error(format!("--only: {problem}")))
    }
}

fn excerpt(text: &str, keep: &Keep) -> Result<String, String> {
    let items = Syntax::Ir.items(text);
    let by_name: HashMap<_, _> = items.iter().enumerate().map(|(index, item)| (item.name, index)).collect();
    let mut whole: HashSet<_> = keep.select(&items)?.into_iter().collect();
    whole.extend((0..items.len()).filter(|&index| is_about_the_module(&items[index])));
    let mut pending: Vec<_> = whole.iter().copied().collect();
    let mut printed: Vec<Option<Vec<String>>> = vec![None; items.len()];
    while let Some(index) = pending.pop() {
        let item = &items[index];
        let lines = if item.has_body() && !whole.contains(&index) {
            vec![declaration(item)]
        } else if item.kind == Kind::Header {
            item.lines.iter().map(|line| CIR_STRUCTORS.replace_all(line, "").into()).collect()
        } else {
            item.lines.iter().map(|&line| line.into()).collect()
        };
        let used = lines.iter().flat_map(|line| Syntax::Ir.pieces(line)).filter_map(|piece| piece.name());
        let comdat = comdat_of(item.name, &lines[0]);
        for &used in used.chain(comdat.as_deref()).filter_map(|name| by_name.get(name)) {
            // An alias needs the definition that it stands for.
            let is_promoted = item.is_alias() && whole.insert(used);
            if used != index && (is_promoted || printed[used].is_none()) {
                pending.push(used);
            }
        }
        printed[index] = Some(lines);
    }
    Ok(super::join(printed.into_iter().flatten()))
}

fn is_about_the_module(item: &Item) -> bool {
    matches!(item.kind, Kind::Header | Kind::Footer)
        || ["!llvm.module.flags", "!llvm.dbg.cu"].contains(&item.name)
}

/// The name of the comdat that a line of LLVM IR puts its symbol in.
fn comdat_of(symbol: &str, line: &str) -> Option<String> {
    let (_, after) = line.rsplit_once(" comdat")?;
    match after.strip_prefix('(') {
        Some(named) => named.split_once(')').map(|(name, _)| name.into()),
        None => Some(symbol.replacen('@', "$", 1)),
    }
}

fn declaration(function: &Item) -> String {
    let (before, after) = function.lines[0].split_once(function.name).unwrap_or_default();
    if before.starts_with("define") {
        let words = before.split_whitespace().filter(|word| !WORDS_OF_DEFINITIONS.contains(word));
        let head = words.chain([function.name]).collect::<Vec<_>>().join(" ");
        let (parameters, rest) = super::split_parameters(after);
        let group = rest.split(' ').find(|word| word.starts_with('#')).unwrap_or_default();
        format!("declare {head}{parameters} {group}").trim_end().into()
    } else {
        let signature = CIR_PARAMETER_NAME.replace_all(after.trim_end_matches([' ', '{']), "");
        format!("  cir.func private {}{signature}", function.name)
    }
}
