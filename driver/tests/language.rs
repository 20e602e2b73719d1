//! Each program in `tests/language` prints the same on both our back ends, run or built, as when g++ builds it.

use crate::support::{Workspace, test_file};

fn prints_as_with_gcc(name: &str) {
    let (workspace, source) = (Workspace::with(&[]), test_file(&format!("language/{name}.cpp")));
    workspace.tool("g++", &format!("-std=c++17 {source} -o reference")).success();
    let expected = workspace.tool(workspace.path("reference"), "").success();
    for flags in ["-O0", "-O2"] {
        assert_eq!(workspace.chevronc(&format!("run {flags} {source}")).success(), expected, "with {flags}");
    }
    workspace.chevronc(&format!("{source} -o built")).success();
    assert_eq!(workspace.tool(workspace.path("built"), "").success(), expected, "when built");
}

macro_rules! programs {
    ($($name:ident,)*) => {$(
        #[test]
        fn $name() {
            prints_as_with_gcc(stringify!($name));
        }
    )*};
}

programs! {
    allocation,
    conditionals,
    deduction,
    dynamic_types,
    elision,
    exceptions,
    friends,
    guides,
    handlers,
    inheritance,
    initializer_lists,
    lambdas,
    lifetimes,
    member_pointers,
    member_types,
    overloads,
    special_members,
    static_objects,
    structured_bindings,
    substitution_failure,
    templates,
    unwinding,
    variadics,
    virtual_calls,
}
