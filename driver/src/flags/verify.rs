//! The flags with which `-cc1` compares its messages with those that the source's comments expect.

use clap::Args;

use crate::expected::clang::Request;

#[derive(Args, Debug)]
pub struct VerifyFlags {
    #[arg(long, value_name = "PREFIXES", value_delimiter = ',', value_parser = prefix)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "expected")]
    verify: Vec<String>,
    #[arg(long, value_name = "SEVERITIES", value_delimiter = ',')]
    #[arg(value_parser = ["error", "warning", "note", "remark"])]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "error,warning,note,remark")]
    verify_ignore_unexpected: Vec<String>,
    #[arg(long)]
    verify_error_lines: bool,
}

impl VerifyFlags {
    pub fn request(&self) -> Option<Request> {
        if self.verify.is_empty() && !self.verify_error_lines {
            return None;
        }
        Some(Request {
            prefixes: if self.verify.is_empty() { vec!["expected".into()] } else { self.verify.clone() },
            ignored: self.verify_ignore_unexpected.clone(),
            compares_error_lines: self.verify_error_lines,
        })
    }
}

fn prefix(word: &str) -> Result<String, &'static str> {
    let is_valid = word.starts_with(|first: char| first.is_ascii_alphabetic())
        && word.chars().all(|character| character.is_ascii_alphanumeric() || "-_".contains(character));
    is_valid
        .then(|| word.into())
        .ok_or("a prefix starts with a letter, and has only letters, digits, '-' and '_'")
}
