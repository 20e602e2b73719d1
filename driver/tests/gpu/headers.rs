//! Compares the bundled runtime headers with a vendor's: every value, layout, signature and symbol that ours declare.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use serde_json::Value;

use crate::support::{Finished, Workspace, repository, test_file};

type Names = BTreeSet<String>;

/// What a header declares.
#[derive(Default)]
struct Facts {
    /// Integer constant expressions.
    numbers: Vec<String>,
    /// Each function's name and type.
    functions: Vec<(String, String)>,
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
            "RecordDecl" if ["cuda", "CU", "hip"].iter().any(|prefix| name.starts_with(prefix)) => {
                let fields = parts.filter_map(|field| field["name"].as_str());
                fields.filter(|&field| field != "reserved").for_each(|field| self.add_field(name, field))
            }
            "FunctionDecl" if node["storageClass"].is_null() => {
                self.functions.push((name.to_owned(), node["type"]["qualType"].as_str().unwrap().to_owned()));
            }
            _ => {}
        }
    }

    fn add_field(&mut self, record: &str, field: &str) {
        self.numbers.extend([format!("offsetof({record}, {field})"), format!("sizeof({record}::{field})")]);
    }
}

/// An installation of CUDA or ROCm.
pub struct Toolkit {
    prefix: &'static str,
    header: &'static str,
    /// For chevronc to follow it.
    our_flags: String,
    /// For clang to read its headers.
    their_flags: String,
    library: PathBuf,
    /// Which facts are compared, unless it is all of the runtime API's.
    subject: Option<Regex>,
    workspace: Workspace,
}

impl Toolkit {
    pub fn cuda(folder: &Path) -> Self {
        let headers = quoted(&folder.join("targets/x86_64-linux/include"));
        Self {
            prefix: "cuda",
            header: "cuda_runtime_api.h",
            our_flags: format!("--offload-arch=sm_90 --cuda-path={}", quoted(folder)),
            their_flags: format!("-I {headers}"),
            library: folder.join("lib/libcudart.so"),
            subject: None,
            workspace: Workspace::with(&[]),
        }
    }

    pub fn rocm(folder: &Path) -> Self {
        let libraries = ["lib", "lib/x86_64-linux-gnu"].map(|it| folder.join(it).join("libamdhip64.so"));
        let headers = quoted(&folder.join("include"));
        Self {
            prefix: "hip",
            header: "hip/hip_runtime_api.h",
            our_flags: format!("--offload-arch=gfx90a --rocm-path={}", quoted(folder)),
            their_flags: format!("-D__HIP_PLATFORM_AMD__ -I {headers} -include hip/hip_vector_types.h"),
            library: libraries.into_iter().find(|file| file.exists()).expect("ROCm has its runtime"),
            subject: None,
            workspace: Workspace::with(&[]),
        }
    }

    /// Another interface of the same installation. `library` is relative to the runtime's folder, if it is not that.
    pub fn about(self, prefix: &'static str, header: &'static str, library: Option<&str>) -> Self {
        let subject =
            Regex::new(&format!(r"\b({prefix}[A-Z]|{}[_a-z]|CUDA_)", prefix.to_uppercase())).unwrap();
        let library = library.map_or(self.library.clone(), |name| self.library.with_file_name(name));
        Self { prefix, header, library, subject: Some(subject), ..self }
    }

    /// The `-D` flags by which the driver tells the headers of the release.
    fn release_macros(&self) -> String {
        let macros = self.workspace.chevronc(&format!("{} -E -dM -xc /dev/null", self.our_flags)).success();
        let release = Regex::new(r"#define (__CHEVRONC_(?:CUDA|HIP)_\w+) (\d+)").unwrap();
        release.captures_iter(&macros).map(|found| format!("-D{}={} ", &found[1], &found[2])).collect()
    }

    fn our_facts(&self) -> Facts {
        self.workspace.write("header.c", format!("#include <{}>\n", self.header));
        self.workspace.write("stdlib.h", "#include <stddef.h>");
        let release = self.release_macros();
        let clang = |flags: &str| {
            let mut clang =
                self.workspace.command("clang-22", &format!("{flags} {release} header.c -nostdlibinc -I."));
            Finished::run(clang.arg("-idirafter").arg(repository().join("frontend/include"))).success()
        };
        let mut facts = Facts::default();
        facts.add(&serde_json::from_str(&clang("-fsyntax-only -Xclang -ast-dump=json")).unwrap());
        let pattern = format!(r"(?m)^#define ({}\w+ [0-9]|CUDART_VERSION |HIP_VERSION_M\w+ )", self.prefix);
        let macros = clang("-E -dM");
        let constants = Regex::new(&pattern).unwrap();
        let names =
            constants.captures_iter(&macros).map(|found| found[1].split(' ').next().unwrap().to_owned());
        facts.numbers.extend(names);
        // Vectors such as `double4_32a` came with CUDA 13.
        let is_new_vector = |number: &str| number.ends_with("_16a)") || number.ends_with("_32a)");
        facts.numbers.retain(|number| release.contains("CUDA_RELEASE=13") || !is_new_vector(number));
        if let Some(subject) = &self.subject {
            facts.numbers.retain(|number| subject.is_match(number));
            facts.functions.retain(|(name, _)| subject.is_match(name));
        }
        let least = if self.subject.is_some() { (10, 10) } else { (400, 80) };
        assert!(facts.numbers.len() > least.0 && facts.functions.len() > least.1);
        facts
    }

    /// The facts about our header that do not hold for the vendor's.
    pub fn differences(&self) -> Names {
        let (facts, header, workspace) = (self.our_facts(), self.header, &self.workspace);
        let show = |number| {
            format!("printf(\"static_assert(%s == %ld);\\n\", \"(long){number}\", (long){number});\n")
        };
        let shown: String = facts.numbers.iter().map(show).collect();
        workspace
            .write("ours.cpp", format!("#include <stdio.h>\n#include <{header}>\nint main() {{\n{shown}}}"));
        let mut claims = workspace.chevronc(&format!("run {} ours.cpp", self.release_macros())).success();
        for (name, ty) in &facts.functions {
            claims += &format!("std::add_pointer_t<{ty}> pointer_to_{name} = {name};\n");
        }

        workspace.write("theirs.cpp", &claims);
        let check = format!(
            "-fsyntax-only -ferror-limit=0 -include stddef.h -include type_traits -include {header} theirs.cpp"
        );
        let errors = workspace.tool("clang-22", &format!("{check} {}", self.their_flags)).stderr;
        assert!(!errors.contains("fatal error"), "{errors}");
        let claims: Vec<_> = claims.lines().collect();
        let error = Regex::new(r"theirs.cpp:(\d+):\d+: error").unwrap();
        let subject = Regex::new(r"\(long\)(.*) ==|(\w+);$").unwrap();
        let failed = error.captures_iter(&errors).map(|found| claims[found[1].parse::<usize>().unwrap() - 1]);
        failed
            .map(|claim| {
                subject.captures(claim).unwrap().iter().flatten().last().unwrap().as_str().to_owned()
            })
            .collect()
    }

    /// The symbols that a file needs if it uses all our functions but some.
    fn symbols(&self, compiler: impl AsRef<Path>, flags: &str, left_out: &Names) -> Names {
        let functions = self.our_facts().functions.into_iter().filter(|(name, _)| !left_out.contains(name));
        // The driver API's headers declare symbols, for which programs write the macros without that suffix.
        let suffix = if self.prefix == "cu" { "_v2" } else { "" };
        let address = |name: &str| format!("(void *){},\n", name.strip_suffix(suffix).unwrap_or(name));
        let addresses: String = functions.map(|(name, _)| address(&name)).collect();
        self.workspace
            .write("all.c", format!("#include <{}>\nvoid *all[] = {{\n{addresses}}};", self.header));
        self.workspace.tool(compiler, &format!("{flags} -w -c all.c -o all.o")).success();
        self.listed("--undefined-only all.o")
    }

    fn listed(&self, arguments: &str) -> Names {
        let lines = self.workspace.tool("llvm-nm-22", &format!("--just-symbol-name {arguments}")).success();
        let names = lines.lines().map(|line| line.split('@').next().unwrap());
        names.filter(|name| name.starts_with(self.prefix)).map(str::to_owned).collect()
    }

    fn our_symbols(&self, flags: &str, left_out: &Names) -> Names {
        self.symbols(env!("CARGO_BIN_EXE_chevronc"), &format!("{} {flags}", self.our_flags), left_out)
    }

    /// The symbols that our header names, with either kind of default stream, and that the library lacks.
    pub fn missing_symbols(&self) -> Names {
        let exported = self.listed(&format!("--dynamic --defined-only {}", quoted(&self.library)));
        let kinds = ["", "--default-stream=per-thread"];
        let used: Names = kinds.iter().flat_map(|flag| self.our_symbols(flag, &Names::new())).collect();
        &used - &exported
    }

    /// The symbols that only one of the two headers chooses, when each thread has a default stream.
    pub fn other_symbols(&self, left_out: &Names) -> Names {
        let switch =
            format!("-D{}_API_PER_THREAD_DEFAULT_STREAM", if self.prefix == "hip" { "HIP" } else { "CUDA" });
        let theirs = self.symbols("clang-22", &format!("{switch} {}", self.their_flags), left_out);
        &theirs ^ &self.our_symbols(&switch, left_out)
    }
}

pub fn quoted(path: &Path) -> String {
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

pub fn names(list: &str) -> Names {
    list.split(';').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// Debian has ROCm 5.2.
#[test]
fn hips_headers_agree_with_rocm_5() {
    let rocm = Toolkit::rocm(Path::new("/usr"));
    let later = names(
        "hipDeviceSetLimit; hipLimitStackSize; hipHostAllocDefault; hipHostAllocMapped; hipHostAllocPortable;
         hipHostAllocWriteCombined; offsetof(hipPointerAttribute_t, type); sizeof(hipPointerAttribute_t::type);
         hipDeviceAttributeHostNumaId; hipDeviceAttributeHostRegisterSupported; hipDeviceAttributeNumberOfXccs;
         hipDeviceAttributePciDomainId; hipDeviceAttributeWallClockRate; hipDeviceMallocUncached; hipHostMallocUncached;
         hipEventDisableSystemFence; hipEventRecordDefault; hipEventWaitDefault; hipOccupancyDisableCachingOverride;
         hipMemLocationTypeHost; hipMemLocationTypeHostNuma; hipMemLocationTypeHostNumaCurrent; hipMemLocationTypeNone;
         hipMemoryTypeManaged",
    );
    // There the first is 0x16, which overlaps the flags for scheduling, and the others' source is not `const`.
    let changed = names("hipDeviceLmemResizeToMax; hipMemcpyHtoD; hipMemcpyHtoDAsync");
    assert_eq!(rocm.differences(), &later | &changed);
    assert_eq!(rocm.missing_symbols(), names("hipDeviceSetLimit; hipLaunchHostFunc"));
    // Its header names a twin that its library lacks.
    assert_eq!(rocm.other_symbols(&later), names("hipEventRecord; hipEventRecord_spt"));
}

#[test]
fn hips_headers_have_the_layouts_of_rocm_6_and_7() {
    for release in ["", "-D__CHEVRONC_HIP_MAJOR=7 -D__CHEVRONC_HIP_MINOR=0"] {
        Workspace::with(&[])
            .chevronc(&format!("-fsyntax-only {release} {}", test_file("gpu/rocm_6.c")))
            .success();
    }
}

#[test]
#[ignore = "needs the headers and the runtime of ROCm 6 or 7 in ROCM_PATH"]
fn hips_headers_agree_with_a_later_rocm() {
    let rocm = Toolkit::rocm(Path::new(&std::env::var_os("ROCM_PATH").expect("ROCM_PATH is set")));
    let differences = rocm.differences();
    let of_other_releases = names(
        "hipDeviceAttributeHostNumaId; hipDeviceAttributeNumberOfXccs; hipDeviceAttributePciDomainId;
         hipEventRecordDefault; hipEventWaitDefault; hipHostMallocUncached; hipMemcpyHtoD; hipMemcpyHtoDAsync;
         hipMemLocationTypeHost; hipMemLocationTypeHostNuma; hipMemLocationTypeHostNumaCurrent; hipMemLocationTypeNone;
         offsetof(hipPointerAttribute_t, memoryType); sizeof(hipPointerAttribute_t::memoryType)",
    );
    assert_eq!(&differences - &of_other_releases, Names::new());
    assert_eq!(rocm.other_symbols(&differences), Names::new());
}
