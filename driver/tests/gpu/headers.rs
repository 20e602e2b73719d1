//! Compares the bundled runtime headers with the vendors': every value, layout and signature that ours declare.

use std::collections::BTreeSet;
use std::env;
use std::path::Path;

use regex_lite::Regex;
use serde_json::Value;

use crate::support::{Finished, Workspace, repository};

/// What a header declares.
#[derive(Default)]
struct Facts {
    /// Integer constant expressions.
    numbers: Vec<String>,
    /// Definitions, each of which needs a function of exactly our type.
    functions: Vec<String>,
}

impl Facts {
    /// Takes a node of clang's syntax tree.
    fn add(&mut self, node: &Value) {
        let name = node["name"].as_str().unwrap_or_default();
        let parts = node["inner"].as_array().into_iter().flatten();
        match node["kind"].as_str().unwrap_or_default() {
            "TranslationUnitDecl" | "EnumDecl" => parts.for_each(|part| self.add(part)),
            _ if name.is_empty() || name.starts_with('_') => {}
            "EnumConstantDecl" => self.numbers.push(name.to_owned()),
            "TypedefDecl" => self.numbers.extend([format!("sizeof({name})"), format!("alignof({name})")]),
            // In host code the fields of AMD's vectors are proxies, so only those types' sizes are compared.
            "RecordDecl" if name.starts_with("cuda") || name.starts_with("hip") => {
                parts.filter_map(|field| field["name"].as_str()).for_each(|field| self.add_field(name, field))
            }
            "FunctionDecl" if node["storageClass"].is_null() => {
                let ty = node["type"]["qualType"].as_str().unwrap();
                self.functions.push(format!("std::add_pointer_t<{ty}> pointer_to_{name} = {name};"));
            }
            _ => {}
        }
    }

    fn add_field(&mut self, record: &str, field: &str) {
        self.numbers.extend([format!("offsetof({record}, {field})"), format!("sizeof({record}::{field})")]);
    }
}

/// The facts about our `header` that do not hold for the vendor's, which `flags` let clang find.
fn differences(prefix: &str, header: &str, flags: &str) -> BTreeSet<String> {
    let workspace = Workspace::with(&[("header.c", &format!("#include <{header}>\n"))]);
    let ours = |flags: &str| {
        let mut clang = workspace.command("clang-22", &format!("{flags} header.c -nostdlibinc"));
        clang.args(["-D__CHEVRONC_BEGIN_C=", "-D__CHEVRONC_END_C=", "-idirafter"]);
        Finished::run(clang.arg(repository().join("frontend/include"))).success()
    };
    let mut facts = Facts::default();
    facts.add(&serde_json::from_str(&ours("-fsyntax-only -Xclang -ast-dump=json")).unwrap());
    let constant = Regex::new(&format!(r"(?m)^#define ({prefix}\w+) [0-9]")).unwrap();
    facts.numbers.extend(constant.captures_iter(&ours("-E -dM")).map(|found| found[1].to_owned()));
    assert!(facts.numbers.len() > 400 && facts.functions.len() > 80);

    let show =
        |number| format!("printf(\"static_assert(%s == %ld);\\n\", \"(long){number}\", (long){number});\n");
    let shown: String = facts.numbers.iter().map(show).collect();
    workspace.write("ours.cpp", format!("#include <stdio.h>\n#include <{header}>\nint main() {{\n{shown}}}"));
    let claims = workspace.chevronc("run ours.cpp").success() + &facts.functions.join("\n");

    workspace.write("theirs.cpp", &claims);
    let check =
        format!("-fsyntax-only -ferror-limit=0 -include type_traits -include {header} {flags} theirs.cpp");
    let errors = workspace.tool("clang-22", &check).stderr;
    assert!(!errors.contains("fatal error"), "{errors}");
    let (claims, error): (Vec<_>, _) =
        (claims.lines().collect(), Regex::new(r"theirs.cpp:(\d+):\d+: error").unwrap());
    let subject = Regex::new(r"\(long\)(.*) ==|(\w+);$").unwrap();
    let failed = error.captures_iter(&errors).map(|found| claims[found[1].parse::<usize>().unwrap() - 1]);
    failed
        .map(|claim| subject.captures(claim).unwrap().iter().flatten().last().unwrap().as_str().to_owned())
        .collect()
}

#[test]
fn hips_headers_agree_with_amds() {
    // Debian has ROCm 5.2, which lacks these.
    let additions = [
        "hipDeviceSetLimit",
        "hipLimitStackSize",
        "hipHostAllocDefault",
        "hipHostAllocMapped",
        "hipHostAllocPortable",
        "hipHostAllocWriteCombined",
        "offsetof(hipPointerAttribute_t, type)",
        "sizeof(hipPointerAttribute_t::type)",
    ];
    // There the first is 0x16, which overlaps the flags for scheduling, and the second's source is not `const`.
    let changes = ["hipDeviceLmemResizeToMax", "hipMemcpyHtoD"];
    let flags = "-D__HIP_PLATFORM_AMD__ -include hip/hip_vector_types.h";
    let expected = additions.into_iter().chain(changes).map(str::to_owned).collect();
    assert_eq!(differences("hip", "hip/hip_runtime_api.h", flags), expected);
}

#[test]
#[ignore = "needs CUDA"]
fn cudas_headers_agree_with_nvidias() {
    let folder =
        Path::new(&env::var_os("CUDA_PATH").expect("CUDA_PATH is set")).join("targets/x86_64-linux/include");
    let flags = format!("-I {}", shlex::try_quote(folder.to_str().unwrap()).unwrap());
    // They are in a package of their own.
    let of_profiler = ["cudaProfilerStart", "cudaProfilerStop"];
    assert_eq!(differences("cuda", "cuda_runtime_api.h", &flags), of_profiler.map(str::to_owned).into());
}
