//! The flags that say which messages are shown, and how.

use chevronc_diagnostics::Colour;
use clap::Args;

use crate::report::Policy;

#[derive(Args, Debug)]
#[command(next_help_heading = "Messages")]
pub struct MessageFlags {
    /// Hide warnings
    #[arg(short = 'w')]
    no_warnings: bool,
    /// Choose warnings: -Wall, -WNAME, -Wno-NAME, -Werror, -Werror=NAME or -Wno-error=NAME
    #[arg(short = 'W', value_name = "WARNING", num_args = 0..=1, value_parser = warning)]
    warnings: Vec<String>,
    /// Stop after COUNT errors in a file; 20 by default, and 0 for no limit
    #[arg(long, value_name = "COUNT")]
    ferror_limit: Option<usize>,
    /// End each error that has a name with it, in brackets
    #[arg(long)]
    fdiagnostics_show_name: bool,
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
        let mut warnings = defaults.warnings;
        self.warnings.iter().for_each(|flag| warnings.apply_flag(flag));
        if self.no_warnings {
            warnings.hide_all();
        }
        let colour = match (self.fcolor_diagnostics, self.fno_color_diagnostics) {
            (true, _) => Colour::Always,
            (_, true) => Colour::Never,
            _ => defaults.colour,
        };
        Policy {
            warnings,
            colour,
            error_limit: self.ferror_limit.unwrap_or(defaults.error_limit),
            shows_names: self.fdiagnostics_show_name,
        }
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
