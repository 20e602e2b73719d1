//! Writes `main`, which makes each launch and look-up of the files once, for each kernel that it could mean.

use super::spelling::{comment, string};
use super::{Kernel, Writer};
use crate::explain::model::{
    Binding, Explanation, Outcome, Role, Use, UseKind, VariableOutcome, VariableUse,
};

/// A kernel that a launch may mean.
struct Target<'e> {
    name: &'e str,
    symbol: &'e str,
    /// Which of its addresses the pointer holds.
    role: Role,
}

impl<'e> Writer<'e> {
    pub(super) fn main(&mut self, files: &'e [Explanation]) {
        self.line("\n// ---- Each launch and look-up once, with one thread and with zeros for arguments.\n");
        self.line("int main(void) {\n  setvbuf(stdout, NULL, _IONBF, 0);");
        for file in files {
            for it in file.uses.iter().filter(|it| it.kind.reaches_runtime()) {
                self.replay(file, it);
            }
            for it in file.variable_uses.iter().filter(|it| it.becomes == VariableOutcome::LookUp) {
                self.look_up(file, it);
            }
        }
        self.line("  return 0;\n}");
    }

    fn look_up(&mut self, file: &'e Explanation, it: &'e VariableUse) {
        self.line(format!("\n  {}", comment(&it.source)));
        let heading = format!("{}: {}", it.place, it.what);
        let Some(variable) = file.variables.iter().find(|variable| variable.name == it.variable) else {
            return;
        };
        let home = if variable.is_defined { Some(&file.file) } else { variable.defined_in.as_ref() };
        if let Some(shadow) = home.and_then(|home| self.shadows.get(&(home, &it.variable))).cloned() {
            self.announce(&heading);
            return self.line(format!("  look_up({shadow}, false);"));
        }
        let obstacle = match &variable.binding {
            Binding::KeptBy(file) => format!("does not link unless {file} is compiled with -fgpu-rdc"),
            Binding::HostSymbolOf(file) => format!("{file} defines, but not as a device variable"),
            Binding::Shadow => "is not registered".into(),
            Binding::Unknown => "another file must define".into(),
        };
        self.announce(&format!("{heading}, which {obstacle}"));
    }

    fn announce(&mut self, text: &str) {
        self.line(format!("  puts({});", string(text)));
    }

    fn replay(&mut self, file: &'e Explanation, it: &'e Use) {
        self.line(format!("\n  {}", comment(&it.source)));
        let heading = format!("{}: {}", it.place, it.what);
        let targets = targets(file, it);
        if targets.is_empty() {
            self.announce(&format!("{heading}, which is not known to reach a kernel of these files"));
        }
        for Target { name, symbol, role } in targets {
            let heading = match (&it.kernel, it.addresses.len()) {
                (Some(_), _) => heading.clone(),
                (None, 1) => format!("{heading}, which holds '{name}'"),
                (None, _) => format!("{heading}, if it holds '{name}'"),
            };
            match self.kernel(file, symbol).map(|kernel| self.statement(it, kernel, role)) {
                Some(statement) => {
                    self.announce(&heading);
                    self.line(statement);
                }
                None if is_defined(file, symbol) => {
                    self.announce(&format!("{heading}, which is defined but not registered as a kernel"));
                }
                None => self.announce(&format!("{heading}, which another file defines")),
            }
        }
    }

    fn statement(&self, it: &Use, kernel: &Kernel, role: Role) -> String {
        let (Kernel { ty, stub, .. }, prefix) = (kernel, self.dialect);
        let address = if role == Role::Handle { kernel.key() } else { kernel.stub_address() };
        let push = format!("if (__{prefix}PushCallConfiguration(one, one, 0, NULL) == 0)");
        let zeros = kernel.zeros.join(", ");
        match it.kind {
            UseKind::DirectLaunch => format!("  {push} {stub}({zeros});"),
            UseKind::IndirectLaunch => {
                let callee = match it.becomes {
                    Outcome::StubFromHandle => format!("*({ty} *const *)pointer"),
                    _ => format!("({ty} *)pointer"),
                };
                format!("  {{\n    const void *pointer = {address};\n    {push} ({callee})({zeros});\n  }}")
            }
            UseKind::ApiLaunch => format!("  {prefix}LaunchKernel({address}, one, one, NULL, 0, NULL);"),
            _ => format!("  look_up({address}, true);"),
        }
    }
}

/// Whether one of the files defines the kernel that has this stub or handle in `file`.
fn is_defined(file: &Explanation, symbol: &str) -> bool {
    let defined = file.kernels.iter().filter(|kernel| kernel.defined_in.is_some());
    defined.flat_map(|kernel| kernel.stub.iter().chain(&kernel.handle)).any(|own| own == symbol)
}

fn targets<'e>(file: &'e Explanation, it: &'e Use) -> Vec<Target<'e>> {
    if !it.addresses.is_empty() {
        let known = it.addresses.iter().filter(|address| address.is_of_kernel());
        return known.map(|it| Target { name: &it.of, symbol: &it.symbol, role: it.role }).collect();
    }
    let mut targets = Vec::new();
    for kernel in file.kernels.iter().filter(|kernel| it.candidates.contains(&kernel.name)) {
        let target = |symbol| Target { name: &kernel.name, symbol, role: file.kernel_address };
        targets.extend(kernel.stub.as_deref().map(target));
    }
    targets
}
