//! The manual page and the shells' completions.

use super::{shell, with_names};

#[test]
fn the_manual_page_describes_every_flag_of_the_help() {
    let workspace = with_names(&[]);
    let finished = shell(&workspace, "chevronc generate man | groff -man -ww -rLL=999n -Tascii -P-cbou");
    assert_eq!(finished.stderr, "");
    let page = finished.success();
    let words: Vec<_> = page.split([' ', '\n', ',', '=', '[']).collect();
    for subcommand in ["", "run", "explain", "opt", "test", "inspect"] {
        let help = workspace.chevronc(&format!("{subcommand} --help")).success();
        let flags = help.lines().filter_map(|line| line.strip_prefix("  ")?.split([' ', '=', ',']).next());
        for flag in
            flags.filter(|flag| flag.starts_with('-') && !["-O0", "-Wl", "-Wall", "-Werror"].contains(flag))
        {
            assert!(words.contains(&flag), "{flag} is missing from\n{page}");
        }
    }
}

#[test]
fn bash_completes_subcommands_and_flags() {
    let workspace = with_names(&[]);
    for (before, word, expected) in
        [("", "insp", "inspect"), ("", "-emit-", "-emit-cir -emit-llvm"), ("run", "--timeo", "--timeout")]
    {
        let line = format!(
            "source <(chevronc generate bash); COMP_WORDS=(chevronc {before} {word})
             COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _chevronc chevronc {word} ''; echo ${{COMPREPLY[@]}}"
        );
        assert_eq!(shell(&workspace, &line).success().trim_end(), expected);
    }
}

#[test]
fn fish_and_zsh_take_their_completions() {
    let workspace = with_names(&[]);
    let line = "fish --no-config -c 'chevronc generate fish | source; complete -C \"chevronc -emit-c\"'";
    assert_eq!(shell(&workspace, line).success(), "-emit-cir\tPrint CIR\n");
    let line = "chevronc generate zsh > _chevronc && zsh -n _chevronc && cat _chevronc";
    assert!(shell(&workspace, line).success().contains("'-emit-llvm[Print LLVM IR"));
}
