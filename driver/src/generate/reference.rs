//! The manual page and the shells' completions, which clap makes from the flags' own descriptions.

use clap::builder::Resettable;
use clap::{Arg, ArgAction, Command};
use clap_complete::Shell;
use clap_mangen::Man;
use regex_lite::{Captures, Regex};

use super::GenerateFlags;
use crate::flags::{self, DriverFlags};
use crate::{explain, inspect, opt, run, test};

const DESCRIPTION: &str = "\
Compiles CUDA and HIP with no vendor SDK, and runs kernels on the CPU. It makes a program unless a flag asks for \
something else. A long flag may have one dash or two, and @FILE stands for the arguments in FILE.

It also takes the usual flags of nvcc, hipcc and gcc. Through a link named nvcc or hipcc it has that compiler's defaults.

The exit status is 0 for success, 1 for an error in an input, and 2 for a wrong call.";

pub fn completions(shell: Shell) -> String {
    let text = rendered(|text| {
        clap_complete::generate(shell, &mut whole_command(), "chevronc", text);
        Ok(())
    });
    if shell == Shell::Fish { with_fishs_usual_dashes(&text) } else { with_usual_dashes(&text, "--") }
}

/// One page, with a section for each subcommand and the flags that only it has.
pub fn manual_page() -> String {
    let whole = whole_command();
    let mut page = rendered(|text| {
        let manual = Man::new(whole.clone());
        manual.render_title(text)?;
        manual.render_name_section(text)?;
        text.extend(b".SH SYNOPSIS\n.B chevronc\n[\\fISUBCOMMAND\\fR] [\\fIFLAGS\\fR] \\fIFILE\\fR...\n");
        manual.render_description_section(text)?;
        manual.render_options_section(text)
    });
    for subcommand in whole.get_subcommands() {
        let is_inherited = |flag: &Arg| {
            whole.get_arguments().any(|other| other == flag && other.get_help() == flag.get_help())
        };
        let own = subcommand.get_arguments().filter(|flag| !is_inherited(flag)).map(|flag| {
            // A rule between flags could name one that has been left out.
            flag.clone().help_heading(None).requires(Resettable::Reset).conflicts_with(Resettable::Reset)
        });
        let own = Command::new("").disable_help_flag(true).args(own);
        let options = rendered(|text| Man::new(own).render_options_section(text));
        let (_, options) = options.split_once(".SH OPTIONS\n").expect("each subcommand has flags");
        let (name, about) = (subcommand.get_name(), subcommand.get_about().expect("each is described"));
        page += &format!(".SH \"CHEVRONC {}\"\n{about}.\n{options}", name.to_uppercase());
    }
    with_usual_dashes(&page, r"\-\-")
}

fn rendered(render: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut text = Vec::new();
    render(&mut text).expect("memory takes any text");
    String::from_utf8(text).expect("it is made of strings")
}

fn whole_command() -> Command {
    let subcommands = [
        flags::command::<run::RunFlags>("run")
            .about("Compile in memory and run; what follows -- goes to the program"),
        flags::command::<explain::ExplainFlags>("explain")
            .about("Say what each kernel, address and launch became, and why"),
        flags::command::<opt::OptFlags>("opt").about("Run passes on a CIR module"),
        flags::command::<test::TestFlags>("test").about("Check golden IR"),
        flags::command::<inspect::InspectFlags>("inspect").about("List the device images in a file"),
        flags::command::<GenerateFlags>("generate")
            .about("Make the manual page, a shell's completions, or an SDK folder"),
    ];
    flags::command::<DriverFlags>("chevronc")
        .about("a small, fast compiler for CUDA and HIP")
        .long_about(DESCRIPTION)
        .disable_help_subcommand(true)
        .disable_help_flag(true)
        .arg(
            Arg::new("help")
                .short('h')
                .long("help")
                .action(ArgAction::Help)
                .help("Print the most used flags"),
        )
        .subcommands(subcommands)
}

/// clap writes every long flag with two dashes, and nobody looks for `--fPIC`.
fn with_usual_dashes(text: &str, two_dashes: &str) -> String {
    let long_flag = format!(r"{}((?:\w|\\?-)+)", regex_lite::escape(two_dashes));
    let respelled = Regex::new(&long_flag).expect("it is a pattern").replace_all(text, |found: &Captures| {
        let has_one_dash = flags::has_one_dash(&found[1].replace('\\', ""));
        found[0][if has_one_dash { two_dashes.len() / 2 } else { 0 }..].to_owned()
    });
    respelled.into_owned()
}

/// To fish, a long flag with one dash is an "old" one.
fn with_fishs_usual_dashes(text: &str) -> String {
    let respelled =
        Regex::new(r" -l (\S+)").expect("it is a pattern").replace_all(text, |found: &Captures| {
            format!(" -{} {}", if flags::has_one_dash(&found[1]) { 'o' } else { 'l' }, &found[1])
        });
    respelled.into_owned()
}
