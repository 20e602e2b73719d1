//! The flags that ask for a rule that tells `make` which files a result was made from.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Dependencies")]
pub struct DependencyFlags {
    /// Only print a rule for make that names the headers of both sides
    #[arg(long = "M", alias = "generate-dependencies")]
    only_all: bool,
    /// As -M, without system headers
    #[arg(long = "MM", alias = "generate-nonsystem-dependencies")]
    only_own: bool,
    /// Compile, and also write that rule to a file with the extension .d
    #[arg(long = "MD", alias = "generate-dependencies-with-compile")]
    also_all: bool,
    /// As -MD, without system headers
    #[arg(long = "MMD", alias = "generate-nonsystem-dependencies-with-compile")]
    also_own: bool,
    /// Write the rule to FILE
    #[arg(long = "MF", alias = "dependency-output", value_name = "FILE")]
    pub rule_file: Option<PathBuf>,
    /// Make TARGET the rule's target, as it is written
    #[arg(long = "MT", alias = "dependency-target-name", value_name = "TARGET")]
    pub targets: Vec<OsString>,
    /// As -MT, with the characters that are special to make escaped
    #[arg(long = "MQ", value_name = "TARGET")]
    pub target_files: Vec<PathBuf>,
    /// Add an empty rule for each header, so that deleting one does not stop make
    #[arg(long = "MP", alias = "generate-dependency-targets")]
    pub has_empty_rules: bool,
}

impl DependencyFlags {
    pub fn replace_result(&self) -> bool {
        self.only_all || self.only_own
    }

    pub fn accompany_result(&self) -> bool {
        (self.also_all || self.also_own) && !self.replace_result()
    }

    pub fn cover_system_headers(&self) -> bool {
        !self.only_own && !self.also_own
    }
}
