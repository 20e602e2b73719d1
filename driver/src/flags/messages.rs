//! The flags that say which messages are shown, and how.

use chevronc_diagnostics::Colour;
use clap::Args;

use crate::report::{Policy, Warnings};

#[derive(Args, Debug)]
#[command(next_help_heading = "Messages")]
pub struct MessageFlags {
    /// Hide warnings
    #[arg(short = 'w')]
    no_warnings: bool,
    /// -Werror turns warnings into errors, and -Wno-narrowing allows narrowing in braces. Others change nothing
    #[arg(short = 'W', value_name = "WARNING", num_args = 0..=1, value_parser = warning)]
    warnings: Vec<String>,
    /// Stop after COUNT errors in a file; 20 by default, and 0 for no limit
    #[arg(long, value_name = "COUNT")]
    ferror_limit: Option<usize>,
    /// Use colour even outside a terminal
    #[arg(long, overrides_with = "fno_color_diagnostics")]
    fcolor_diagnostics: bool,
    /// Never use colour
    #[arg(long)]
    fno_color_diagnostics: bool,
}

impl MessageFlags {
    pub fn policy(&self) -> Policy {
        let defaults = Policy::default();
        let last_word =
            self.warnings.iter().rfind(|warning| matches!(warning.as_str(), "error" | "no-error"));
        let warnings = match last_word {
            _ if self.no_warnings => Warnings::Hidden,
            Some(word) if word == "error" => Warnings::AsErrors,
            _ => Warnings::Shown,
        };
        let colour = match (self.fcolor_diagnostics, self.fno_color_diagnostics) {
            (true, _) => Colour::Always,
            (_, true) => Colour::Never,
            _ => defaults.colour,
        };
        Policy { warnings, colour, error_limit: self.ferror_limit.unwrap_or(defaults.error_limit) }
    }

    pub fn allows_narrowing(&self) -> bool {
        self.warnings.iter().any(|warning| matches!(warning.as_str(), "no-narrowing" | "no-c++11-narrowing"))
    }
}

/// `-Wp,` and `-Wa,` only look like warnings, and ignoring them would change the program.
fn warning(name: &str) -> Result<String, String> {
    if name.starts_with("p,") || name.starts_with("a,") {
        return Err("chevronc runs no separate preprocessor or assembler; give it the flags directly".into());
    }
    Ok(name.into())
}
