//! What the tests share: a scratch folder to run `chevronc` and other tools in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

/// The root of the repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The binary that `CHEVRONC` names, or else the one that cargo built.
pub fn compiler() -> PathBuf {
    std::path::absolute(std::env::var_os("CHEVRONC").unwrap_or(env!("CARGO_BIN_EXE_chevronc").into()))
        .unwrap()
}

/// A file of the `tests` folder, as one argument of a command.
pub fn test_file(name: &str) -> String {
    shlex::try_quote(repository().join("tests").join(name).to_str().unwrap()).unwrap().into_owned()
}

/// Builds a C or C++ program of the `tests` folder with both compilers, and compares what the two print.
pub fn assert_prints_as_with_clang(name: &str) {
    let (workspace, source) = (Workspace::with(&[]), test_file(name));
    workspace.tool("clang-22", &format!("{source} -o clangs")).success();
    workspace.chevronc(&format!("{source} -o ours")).success();
    let output = |program| workspace.tool(workspace.path(program), "").success();
    assert_eq!(output("ours"), output("clangs"));
}

/// A folder that lasts as long as the test. Its name has a space and an accent, as people's do.
pub struct Workspace(TempDir);

impl Workspace {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let workspace = Self(tempfile::Builder::new().prefix("tést folder").tempdir().unwrap());
        for (name, text) in files {
            workspace.write(name, text);
        }
        workspace
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("cannot read {name}: {error}"))
    }

    /// `program`, ready to run in this folder. `arguments` are split as a shell splits them.
    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        // A miscompiled loop then fails its test, and does not hang the run.
        command.env("CHEVRONC_TIMEOUT", "100");
        command
    }

    pub fn chevronc_command(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_chevronc"), arguments)
    }

    pub fn chevronc(&self, arguments: &str) -> Finished {
        Finished::run(&mut self.chevronc_command(arguments))
    }

    /// Runs another program, such as `clang-22`. A test fails if the program is missing.
    pub fn tool(&self, program: impl AsRef<Path>, arguments: &str) -> Finished {
        Finished::run(&mut self.command(program, arguments))
    }
}

#[derive(Debug)]
pub struct Finished {
    /// `None` if a signal ended the program.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    pub fn run(command: &mut Command) -> Self {
        command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")).into()
    }

    /// The standard output of a program that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// The standard error of a program that must have ended with `status`.
    #[track_caller]
    pub fn failure(self, status: i32) -> String {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        self.stderr
    }
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}
