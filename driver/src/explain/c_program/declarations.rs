//! Writes stubs, handles and shadows, and the constructor that registers them.

use chevronc_cirgen::{Account, Parameter, ParameterShape};

use super::spelling::{comment, string};
use super::{Kernel, Writer};
use crate::explain::model::{self, Explanation};

impl<'e> Writer<'e> {
    pub(super) fn declarations(&mut self, account: &Account, file: &'e Explanation) {
        self.line(format!("\n{}", comment(&format!("---- From {}", file.file))));
        for (kernel, described) in file.kernels.iter().zip(&account.kernels) {
            let Some(stub) = kernel.stub.as_ref().filter(|_| kernel.registration.is_some()) else { continue };
            // The linker keeps one of the copies that several files define.
            if self.positions.contains_key(&(scope(file, kernel), stub)) {
                continue;
            }
            self.name_kernel(file, kernel, self.kernels.len());
            let written = self.stub_and_handle(kernel, &described.parameters);
            self.kernels.push(written);
        }
        for variable in file.variables.iter().filter(|variable| variable.registration.is_some()) {
            let shadow = self.identifiers.add(&variable.name, "_shadow");
            let about = format!("The shadow of the __{}__ variable '{}'", variable.kind, variable.name);
            self.line(format!("\n{}", comment(&about)));
            self.line(format!("unsigned char {shadow}[{}];", variable.size.max(1)));
            self.shadows.insert((&file.file, &variable.name), shadow);
        }
        self.aliases(file);
    }

    /// An alias has the addresses of its original, so the C program uses the original's names for it.
    fn aliases(&mut self, file: &'e Explanation) {
        for alias in &file.kernels {
            let original = file.kernels.iter().find(|it| alias.alias_of.as_ref() == Some(&it.name));
            let key = original.and_then(|it| Some((scope(file, it), it.stub.as_deref()?)));
            let Some(&position) = key.and_then(|key| self.positions.get(&key)) else { continue };
            self.name_kernel(file, alias, position);
        }
        for alias in &file.variables {
            let shadow = alias.alias_of.as_ref().and_then(|name| self.shadows.get(&(&file.file, name)));
            if let Some(shadow) = shadow.cloned() {
                self.shadows.insert((&file.file, &alias.name), shadow);
            }
        }
    }

    fn name_kernel(&mut self, file: &'e Explanation, kernel: &'e model::Kernel, position: usize) {
        for symbol in kernel.stub.iter().chain(&kernel.handle).chain([&kernel.device_name]) {
            self.positions.entry((scope(file, kernel), symbol)).or_insert(position);
        }
    }

    fn stub_and_handle(&mut self, kernel: &model::Kernel, parameters: &[Parameter]) -> Kernel {
        self.line(format!("\n{}", comment(&format!("The kernel '{}', from {}", kernel.name, kernel.place))));
        let mut written = Kernel {
            ty: self.identifiers.add(&kernel.name, "_type"),
            stub: self.identifiers.add(&kernel.name, "_stub"),
            handle: kernel.handle.as_ref().map(|_| self.identifiers.add(&kernel.name, "_handle")),
            zeros: Vec::new(),
        };
        let mut types = Vec::new();
        for parameter in parameters {
            let (ty, zero) = self.type_and_zero(parameter);
            types.push(ty);
            written.zeros.push(zero);
        }
        let mut locals = self.identifiers.clone();
        let (mut declared, mut addresses) = (Vec::new(), Vec::new());
        for (parameter, ty) in parameters.iter().zip(types) {
            let name = locals.add_parameter(parameter.name.as_deref().unwrap_or("unnamed"));
            declared.push(if ty.ends_with('*') { format!("{ty}{name}") } else { format!("{ty} {name}") });
            addresses.push(format!("&{name}"));
        }
        let list =
            |items: Vec<String>, empty: &str| if items.is_empty() { empty.into() } else { items.join(", ") };
        let (declared, addresses) = (list(declared, "void"), list(addresses, "NULL"));

        let (Kernel { ty, stub, .. }, prefix) = (&written, self.dialect);
        self.line(format!("typedef void {ty}({declared});"));
        if let Some(handle) = &written.handle {
            self.line(format!("{ty} {stub};\n{ty} *const {handle} = {stub};"));
        }
        self.line(format!("\nvoid {stub}({declared}) {{"));
        self.line(format!("  void *arguments[] = {{{addresses}}};"));
        self.line("  dim3 grid, block;\n  size_t shared_bytes;\n  void *stream;");
        self.line(format!("  __{prefix}PopCallConfiguration(&grid, &block, &shared_bytes, &stream);"));
        let key = written.key();
        self.line(format!(
            "  {prefix}LaunchKernel({key}, grid, block, arguments, shared_bytes, stream);\n}}"
        ));
        written
    }

    /// A stub only passes on where its arguments are, so a class is as good as its bytes.
    fn type_and_zero(&mut self, parameter: &Parameter) -> (String, String) {
        match &parameter.shape {
            ParameterShape::Plain(ty) => (ty.clone(), "0".into()),
            ParameterShape::Pointer => ("void *".into(), "0".into()),
            ParameterShape::Bytes { size, align } => {
                let name = self.identifiers.add(&parameter.ty, "_bytes");
                let size = size.max(&1);
                self.line(format!(
                    "typedef struct {{ _Alignas({align}) unsigned char bytes[{size}]; }} {name};"
                ));
                (name.clone(), format!("({name}){{{{0}}}}"))
            }
        }
    }

    pub(super) fn registration(&mut self, file: &'e Explanation) {
        let (mut calls, prefix) = (Vec::new(), self.dialect);
        for kernel in &file.kernels {
            let registered =
                kernel.registration.as_ref().and_then(|it| self.kernel(file, &it.address.symbol));
            let name = string(&kernel.device_name);
            calls.extend(registered.map(|it| format!("  __{prefix}RegisterFunction({}, {name});", it.key())));
        }
        for variable in file.variables.iter().filter(|variable| variable.registration.is_some()) {
            let shadow = self.shadows.get(&(&file.file, &variable.name));
            let name = string(&variable.device_name);
            calls.extend(shadow.map(|shadow| format!("  __{prefix}RegisterVar({shadow}, {name});")));
        }
        if calls.is_empty() {
            return;
        }
        let function = self.identifiers.add(file.file.rsplit('/').next().unwrap_or_default(), "_constructor");
        self.line(format!("\n{}", comment(&format!("Before main, {} registers what it defines", file.file))));
        self.line(format!(
            "__attribute__((constructor)) static void {function}(void) {{\n{}\n}}",
            calls.join("\n")
        ));
    }
}

/// The kernel's file, if no other can name it.
fn scope<'e>(file: &'e Explanation, kernel: &model::Kernel) -> Option<&'e str> {
    (kernel.linkage == Some("internal")).then_some(&file.file)
}
