//! Links the `chevronc` binary so that it starts quickly.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    link_for_fast_start();
}

fn link_for_fast_start() {
    let folder = env::var("CARGO_MANIFEST_DIR").expect("cargo names the package's folder");
    // A position-independent binary would apply some 88,000 relocations, nearly all LLVM's, at each start.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    println!("cargo::rustc-link-arg-bins=-T{folder}/llvm_constructors.ld");
    println!("cargo::rerun-if-changed=llvm_constructors.ld");
}
