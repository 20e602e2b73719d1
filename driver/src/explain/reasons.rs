//! The words of an explanation: what a use is, and the one sentence on why it became what it did.
//!
//! A sentence says what a pointer holds, or that a call fails, only where the files settle it.

use chevronc_cir::Dialect::{self, Cuda, Hip};
use chevronc_cirgen::KernelAddress;

use super::model::{Address, Binding, Kernel, Outcome, Role, Use, UseKind, VariableOutcome};

pub fn summary(dialect: Dialect, mode: KernelAddress) -> &'static str {
    match (dialect, mode) {
        (Cuda, _) => "In CUDA, a kernel's address is the address of its stub.",
        (Hip, KernelAddress::Handle) => "In HIP, a kernel's address is the address of its handle.",
        (Hip, KernelAddress::Stub) => {
            "With --kernel-address=stub, a kernel's address is its stub's, but HIP still registers the handle."
        }
        (Hip, KernelAddress::HandleWithoutLoad) => {
            "With --kernel-address=handle-without-load, a kernel's address is its handle's, but no launch loads the stub."
        }
        (Hip, KernelAddress::StubWithLoad) => {
            "With --kernel-address=stub-with-load, a kernel's address is its stub's, but a launch takes it for a handle's."
        }
    }
}

pub fn what(kind: UseKind, kernel: Option<&str>) -> String {
    match (kind, kernel) {
        (UseKind::Address, Some(kernel)) => format!("address of '{kernel}'"),
        (UseKind::Constant, Some(kernel)) => format!("constant address of '{kernel}'"),
        (UseKind::DirectLaunch, Some(kernel)) => format!("launch of '{kernel}'"),
        (_, Some(kernel)) => format!("mention of '{kernel}'"),
        (UseKind::ApiLaunch, None) => "launch by address".into(),
        (UseKind::ApiQuery, None) => "query by address".into(),
        (_, None) => "launch through a pointer".into(),
    }
}

pub fn why(dialect: Dialect, mode: KernelAddress, it: &Use) -> &'static str {
    use UseKind::*;
    match (it.kind, it.becomes, dialect) {
        (Address, Outcome::Handle, _) => {
            "HIP registers a kernel under its handle, so that is the kernel's address."
        }
        (Address, _, Cuda) => "CUDA registers a kernel under its stub, so that is the kernel's address.",
        (Constant, Outcome::Handle, _) => {
            "A constant gets the address that an expression would: the handle's."
        }
        (Constant, _, Cuda) => "A constant gets the address that an expression would: the stub's.",
        (Address | Constant, _, Hip) => {
            "This is the bug: HIP registers the handle, so it does not know this address."
        }
        (DirectLaunch, ..) => {
            "The launch names its kernel, so it pushes the configuration and calls the stub."
        }
        (IndirectLaunch, Outcome::StubFromHandle, _) => why_loaded(mode, held(&it.addresses)),
        (IndirectLaunch, ..) => why_called(dialect, mode, held(&it.addresses)),
        (ApiLaunch | ApiQuery, ..) => why_looked_up(dialect, it),
        (Idle, ..) => {
            "It is a template argument, or is not evaluated, or stands in code that the host does not need."
        }
    }
}

/// The role of every address that a pointer may hold, null aside, if that is known and they share one.
fn held(addresses: &[Address]) -> Option<Role> {
    let role = addresses.first()?.role;
    addresses.iter().all(|it| it.role == role && !it.is_unknown()).then_some(role)
}

fn why_loaded(mode: KernelAddress, held: Option<Role>) -> &'static str {
    match held {
        Some(Role::Handle) => "A handle is data, so the launch loads the stub from it and calls that.",
        Some(Role::Stub | Role::Function) => {
            "The pointer holds code and not a handle, so what the launch loads from it is no stub's address."
        }
        Some(Role::Variable) => {
            "The pointer holds a variable and not a handle, so the launch calls whatever is in the variable."
        }
        None if mode.is_handle() => {
            "A kernel's address is its handle, which is data, so the launch loads the stub from the pointer and calls that."
        }
        None => "The launch loads from the pointer as from a handle, which goes wrong if it holds a stub.",
    }
}

fn why_called(dialect: Dialect, mode: KernelAddress, held: Option<Role>) -> &'static str {
    match (held, dialect) {
        (Some(Role::Handle), _) => "The launch calls a handle, which is a jump into data.",
        (Some(Role::Variable), _) => "The launch calls a variable, which is a jump into data.",
        (Some(Role::Function), _) => {
            "The pointer holds no stub, so the launch only calls an ordinary function."
        }
        (Some(Role::Stub), Cuda) => "A stub is code, so the launch just calls it.",
        (Some(Role::Stub), Hip) => "A stub is code, so the launch loads nothing, and works despite the bug.",
        (None, Cuda) => {
            "A kernel's address is its stub, which is code, so the launch just calls the pointer."
        }
        (None, Hip) if mode.is_handle() => {
            "The launch calls the pointer and loads nothing, which is a jump into data if it holds a handle."
        }
        (None, Hip) => {
            "The launch calls the pointer and loads nothing, which works despite the bug if it holds a stub."
        }
    }
}

fn why_looked_up(dialect: Dialect, it: &Use) -> &'static str {
    let all = |test: fn(&Address) -> bool| !it.addresses.is_empty() && it.addresses.iter().all(test);
    match (it.kind, dialect) {
        _ if all(|it| !it.is_of_kernel() && !it.is_unknown()) => {
            "This call fails, because only kernels are registered."
        }
        (_, Hip) if all(|it| it.role == Role::Stub) => {
            "This call fails, because it is given a stub and HIP registers the handle."
        }
        (_, Hip) if all(Address::is_unknown) => {
            "If another file defines this name as a kernel, the symbol is its handle, and the runtime finds it."
        }
        (_, Cuda) if all(Address::is_unknown) => {
            "If another file defines this name as a kernel, the symbol stands for its stub, and the runtime finds it."
        }
        (UseKind::ApiLaunch, Hip) => {
            "No stub is called: the runtime looks the address up among the registered handles."
        }
        (UseKind::ApiLaunch, Cuda) => {
            "No stub is called: the runtime looks the address up among the registered stubs."
        }
        (_, Hip) => "The runtime looks the address up among the registered handles.",
        (_, Cuda) => "The runtime looks the address up among the registered stubs.",
    }
}

pub fn why_variable(outcome: VariableOutcome, binding: &Binding) -> &'static str {
    match binding {
        Binding::Shadow => why_registered(outcome),
        Binding::KeptBy(_) => {
            "This does not link: without -fgpu-rdc, the file that defines the variable keeps its shadow to itself."
        }
        Binding::HostSymbolOf(_) => {
            "The linker finds a symbol of the host's under this name, which no file registers as a device variable."
        }
        Binding::Unknown => {
            "If another file defines the variable and is compiled with -fgpu-rdc, the name means what that file registers."
        }
    }
}

fn why_registered(outcome: VariableOutcome) -> &'static str {
    match outcome {
        VariableOutcome::LookUp => {
            "The shadow's address is only a key: the runtime finds the device's variable that is registered under it."
        }
        VariableOutcome::Shadow => {
            "On the host the name means the shadow, which does not hold the device's value. Its address is a key for the runtime."
        }
        VariableOutcome::ManagedPointer => {
            "Both sides share a managed variable, and the host reaches it through a pointer that registration sets."
        }
    }
}

/// What the linkage and visibility of a kernel's stub mean for its address.
pub fn linkage(kernel: &Kernel) -> Option<String> {
    let (linkage, visibility) = kernel.linkage.zip(kernel.visibility)?;
    let may_repeat = matches!(linkage, "linkonce_odr" | "weak_odr" | "weak");
    let meaning = match visibility {
        _ if linkage == "extern_weak" => "another file may define it, and otherwise its address is null",
        _ if !kernel.is_defined => "another file must define it",
        _ if linkage == "internal" => "it belongs to this file alone",
        "default" if may_repeat => "several files may define it, and the linker keeps one",
        _ if may_repeat => "several files may define it, and each program or shared library keeps one",
        "hidden" => "other files of the same program or shared library can name it",
        _ => "other files can name it",
    };
    Some(match visibility {
        "default" => format!("{linkage}: {meaning}"),
        _ => format!("{linkage}, {visibility}: {meaning}"),
    })
}
