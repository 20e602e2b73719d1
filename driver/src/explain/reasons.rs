//! The words of an explanation: what a use is, and the one sentence on why it became what it did.

use chevronc_cir::Dialect;

use super::model::{Address, Outcome, Role, UseKind};

pub fn summary(dialect: Dialect, kernel_address: Role) -> &'static str {
    match (dialect, kernel_address) {
        (Dialect::Cuda, _) => "In CUDA, a kernel's address is the address of its stub.",
        (Dialect::Hip, Role::Handle) => "In HIP, a kernel's address is the address of its handle.",
        (Dialect::Hip, _) => {
            "With --kernel-address=stub, a kernel's address is its stub's, but HIP still registers the handle."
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

/// `addresses` is what the use's pointer is known to hold.
pub fn why(dialect: Dialect, kind: UseKind, outcome: Outcome, addresses: &[Address]) -> &'static str {
    use Dialect::{Cuda, Hip};
    use UseKind::*;
    let all_are =
        |roles: &[Role]| !addresses.is_empty() && addresses.iter().all(|it| roles.contains(&it.role));
    let is_no_kernel = all_are(&[Role::Function, Role::Variable]);
    match (kind, outcome, dialect) {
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
        (IndirectLaunch, Outcome::StubFromHandle, _) if is_no_kernel => {
            "The pointer holds no handle, so what the launch loads and calls is not a stub."
        }
        (IndirectLaunch, ..) if is_no_kernel => "The pointer holds no stub, so the launch starts no kernel.",
        (IndirectLaunch, Outcome::StubFromHandle, _) => {
            "The pointer holds a handle, which is data, so the launch loads the stub from it and calls that."
        }
        (IndirectLaunch, _, Cuda) => "The pointer holds a stub, which is code, so the launch just calls it.",
        (IndirectLaunch, _, Hip) => {
            "The pointer holds a stub, so the launch loads nothing, and works despite the bug."
        }

        (ApiLaunch | ApiQuery, ..) if is_no_kernel => "This call fails, because only kernels are registered.",
        (ApiLaunch | ApiQuery, _, Hip) if all_are(&[Role::Stub]) => {
            "This call fails, because it is given a stub and HIP registers the handle."
        }
        (ApiLaunch, _, Hip) => {
            "No stub is called: the runtime looks the address up among the registered handles."
        }
        (ApiLaunch, _, Cuda) => {
            "No stub is called: the runtime looks the address up among the registered stubs."
        }
        (ApiQuery, _, Hip) => "The runtime looks the address up among the registered handles.",
        (ApiQuery, _, Cuda) => "The runtime looks the address up among the registered stubs.",

        (Idle, ..) => {
            "It is a template argument, or is not evaluated, or stands in code that the host does not need."
        }
    }
}

/// What a kernel's linkage means for its address.
pub fn linkage(linkage: &str, is_defined: bool) -> &'static str {
    match linkage {
        _ if !is_defined => "another file defines it",
        "internal" => "it belongs to this file alone",
        "linkonce_odr" | "weak_odr" | "weak" => "several files may define it, and the linker keeps one",
        _ => "other files can name it",
    }
}
