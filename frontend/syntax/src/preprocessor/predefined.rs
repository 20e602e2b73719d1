//! The text that precedes a unit: predefined macros for x86-64 Linux and each device, and the prelude.
//!
//! chevronc presents itself as clang 22, whose rules for CUDA and HIP are the closest to its own. `__OPTIMIZE__` stays
//! undefined, because glibc's headers then take their plainest paths.

use std::fmt::{Display, Write};

use super::{Device, MacroFlag, Options, Prelude, features};
use crate::unit::{Language, Standard};

pub(super) const FILE_NAME: &str = "<built-in>";
const BUILTINS_HEADER: &str = "chevronc/builtins.h";

/// What `__CUDA_ARCH__` reports on a device that neither is nor plays one of NVIDIA's.
const PORTABLE_CAPABILITY: u32 = 70;

/// Tables hold `NAME VALUE` entries, parted by semicolons. A name alone is defined as 1.
const COMPILER: &str = "__chevronc__; __STDC__; __STDC_HOSTED__; __STDC_UTF_16__; __STDC_UTF_32__;
    __GNUC__ 4; __GNUC_MINOR__ 2; __GNUC_PATCHLEVEL__ 1; __NO_INLINE__; __FINITE_MATH_ONLY__ 0;
    __NO_MATH_INLINES; __llvm__; __clang__; __clang_major__ 22; __clang_minor__ 1; __clang_patchlevel__ 0;
    __clang_version__ \"22.1.0\"; __clang_literal_encoding__ \"UTF-8\"; __clang_wide_literal_encoding__ \"UTF-32\";
    __GXX_ABI_VERSION 1002; __PRAGMA_REDEFINE_EXTNAME";

const ATOMICS: &str = "__ATOMIC_RELAXED 0; __ATOMIC_CONSUME 1; __ATOMIC_ACQUIRE 2; __ATOMIC_RELEASE 3;
    __ATOMIC_ACQ_REL 4; __ATOMIC_SEQ_CST 5; __GCC_ATOMIC_TEST_AND_SET_TRUEVAL;
    __GCC_HAVE_SYNC_COMPARE_AND_SWAP_1; __GCC_HAVE_SYNC_COMPARE_AND_SWAP_2; __GCC_HAVE_SYNC_COMPARE_AND_SWAP_4;
    __GCC_HAVE_SYNC_COMPARE_AND_SWAP_8; __GCC_CONSTRUCTIVE_SIZE 64; __GCC_DESTRUCTIVE_SIZE 64;
    __MEMORY_SCOPE_SYSTEM 0; __MEMORY_SCOPE_DEVICE 1; __MEMORY_SCOPE_WRKGRP 2; __MEMORY_SCOPE_WVFRNT 3;
    __MEMORY_SCOPE_SINGLE 4; __MEMORY_SCOPE_CLUSTR 5";
const LOCK_FREE_TYPES: &str = "BOOL CHAR CHAR8_T CHAR16_T CHAR32_T WCHAR_T SHORT INT LONG LLONG POINTER";

const PLATFORM: &str = "__x86_64__; __x86_64; __amd64__; __amd64; __LP64__; _LP64; __ELF__;
    __MMX__; __SSE__; __SSE2__; __SSE_MATH__; __SSE2_MATH__;
    __linux__; __linux; linux; __gnu_linux__; __unix__; __unix; unix;
    __ORDER_LITTLE_ENDIAN__ 1234; __ORDER_BIG_ENDIAN__ 4321; __ORDER_PDP_ENDIAN__ 3412;
    __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__; __LITTLE_ENDIAN__; __CHAR_BIT__ 8; __BIGGEST_ALIGNMENT__ 16;
    __SIZEOF_SHORT__ 2; __SIZEOF_INT__ 4; __SIZEOF_LONG__ 8; __SIZEOF_LONG_LONG__ 8; __SIZEOF_INT128__ 16;
    __SIZEOF_FLOAT__ 4; __SIZEOF_DOUBLE__ 8; __SIZEOF_LONG_DOUBLE__ 16; __SIZEOF_POINTER__ 8;
    __SIZEOF_SIZE_T__ 8; __SIZEOF_PTRDIFF_T__ 8; __SIZEOF_WCHAR_T__ 4; __SIZEOF_WINT_T__ 4;
    __SCHAR_MAX__ 127; __SHRT_MAX__ 32767; __INT_MAX__ 2147483647; __LONG_MAX__ 9223372036854775807L;
    __LONG_LONG_MAX__ 9223372036854775807LL; __CHAR16_TYPE__ unsigned short; __CHAR32_TYPE__ unsigned int;
    __BOOL_WIDTH__ 1; __SHRT_WIDTH__ 16; __INT_WIDTH__ 32; __LONG_WIDTH__ 64; __LLONG_WIDTH__ 64;
    __POINTER_WIDTH__ 64; __INTMAX_WIDTH__ 64; __UINTMAX_WIDTH__ 64; __INTPTR_WIDTH__ 64; __UINTPTR_WIDTH__ 64;
    __PTRDIFF_WIDTH__ 64; __SIZE_WIDTH__ 64; __WCHAR_WIDTH__ 32; __WINT_WIDTH__ 32; __WINT_UNSIGNED__;
    __SIG_ATOMIC_WIDTH__ 32; __SIG_ATOMIC_MAX__ 2147483647; __code_model_small__";

/// For each integer type: the stem of its macros, its spelling and its greatest value.
const INTEGERS: &[(&str, &str, &str)] = &[
    ("INT8", "signed char", "127"),
    ("INT16", "short", "32767"),
    ("INT32", "int", "2147483647"),
    ("INT64", "long int", "9223372036854775807L"),
    ("INTMAX", "long int", "9223372036854775807L"),
    ("INTPTR", "long int", "9223372036854775807L"),
    ("PTRDIFF", "long int", "9223372036854775807L"),
    ("UINT8", "unsigned char", "255"),
    ("UINT16", "unsigned short", "65535"),
    ("UINT32", "unsigned int", "4294967295U"),
    ("UINT64", "long unsigned int", "18446744073709551615UL"),
    ("UINTMAX", "long unsigned int", "18446744073709551615UL"),
    ("UINTPTR", "long unsigned int", "18446744073709551615UL"),
    ("SIZE", "long unsigned int", "18446744073709551615UL"),
    ("WCHAR", "int", "2147483647"),
    ("WINT", "unsigned int", "4294967295U"),
];

const FLOATS: &str = "__FLT_RADIX__ 2; __FLT_EVAL_METHOD__ 0; __DECIMAL_DIG__ __LDBL_DECIMAL_DIG__;
    __FLT_MANT_DIG__ 24; __FLT_DIG__ 6; __FLT_DECIMAL_DIG__ 9; __FLT_EPSILON__ 1.19209290e-7F;
    __FLT_MIN_EXP__ (-125); __FLT_MIN_10_EXP__ (-37); __FLT_MAX_EXP__ 128; __FLT_MAX_10_EXP__ 38;
    __FLT_MIN__ 1.17549435e-38F; __FLT_MAX__ 3.40282347e+38F; __FLT_DENORM_MIN__ 1.40129846e-45F;
    __DBL_MANT_DIG__ 53; __DBL_DIG__ 15; __DBL_DECIMAL_DIG__ 17; __DBL_EPSILON__ 2.2204460492503131e-16;
    __DBL_MIN_EXP__ (-1021); __DBL_MIN_10_EXP__ (-307); __DBL_MAX_EXP__ 1024; __DBL_MAX_10_EXP__ 308;
    __DBL_MIN__ 2.2250738585072014e-308; __DBL_MAX__ 1.7976931348623157e+308;
    __DBL_DENORM_MIN__ 4.9406564584124654e-324;
    __LDBL_MANT_DIG__ 64; __LDBL_DIG__ 18; __LDBL_DECIMAL_DIG__ 21; __LDBL_EPSILON__ 1.08420217248550443401e-19L;
    __LDBL_MIN_EXP__ (-16381); __LDBL_MIN_10_EXP__ (-4931); __LDBL_MAX_EXP__ 16384; __LDBL_MAX_10_EXP__ 4932;
    __LDBL_MIN__ 3.36210314311209350626e-4932L; __LDBL_MAX__ 1.18973149535723176502e+4932L;
    __LDBL_DENORM_MIN__ 3.64519953188247460253e-4951L;
    __FLT_NORM_MAX__ 3.40282347e+38F; __DBL_NORM_MAX__ 1.7976931348623157e+308;
    __LDBL_NORM_MAX__ 1.18973149535723176502e+4932L;
    __FLT_HAS_DENORM__; __FLT_HAS_INFINITY__; __FLT_HAS_QUIET_NAN__;
    __DBL_HAS_DENORM__; __DBL_HAS_INFINITY__; __DBL_HAS_QUIET_NAN__;
    __LDBL_HAS_DENORM__; __LDBL_HAS_INFINITY__; __LDBL_HAS_QUIET_NAN__";

const C: &str = "__GNUC_STDC_INLINE__";
const CXX: &str = "__GNUG__ 4; __GNUC_GNU_INLINE__; _GNU_SOURCE; __GXX_EXPERIMENTAL_CXX0X__; __GXX_WEAK__;
    __STDCPP_DEFAULT_NEW_ALIGNMENT__ 16UL; __STDCPP_THREADS__; __DEPRECATED;
    __GLIBCXX_TYPE_INT_N_0 __int128; __GLIBCXX_BITSIZE_INT_N_0 128";
const EXCEPTIONS: &str = "__EXCEPTIONS; __cpp_exceptions 199711L";
const RTTI: &str = "__GXX_RTTI; __cpp_rtti 199711L";

const HIP: &str = "__HIP__; __HIPCC__; __HIP_MEMORY_SCOPE_SINGLETHREAD 1; __HIP_MEMORY_SCOPE_WAVEFRONT 2;
    __HIP_MEMORY_SCOPE_WORKGROUP 3; __HIP_MEMORY_SCOPE_AGENT 4; __HIP_MEMORY_SCOPE_SYSTEM 5;
    __OPENCL_MEMORY_SCOPE_WORK_ITEM 0; __OPENCL_MEMORY_SCOPE_WORK_GROUP 1; __OPENCL_MEMORY_SCOPE_DEVICE 2;
    __OPENCL_MEMORY_SCOPE_ALL_SVM_DEVICES 3; __OPENCL_MEMORY_SCOPE_SUB_GROUP 4";

/// The `__HIP_ARCH_HAS_` macros that are 1 in device code, and those that ROCm leaves at 0.
const HIP_FEATURES: &str = "GLOBAL_INT32_ATOMICS GLOBAL_FLOAT_ATOMIC_EXCH SHARED_INT32_ATOMICS
    SHARED_FLOAT_ATOMIC_EXCH FLOAT_ATOMIC_ADD GLOBAL_INT64_ATOMICS SHARED_INT64_ATOMICS DOUBLES
    WARP_VOTE WARP_BALLOT WARP_SHUFFLE THREAD_FENCE_SYSTEM 3DGRID";
const ABSENT_HIP_FEATURES: &str = "WARP_FUNNEL_SHIFT SYNC_THREAD_EXT SURFACE_FUNCS DYNAMIC_PARALLEL";

#[derive(Default)]
struct Definitions(String);

impl Definitions {
    fn add(&mut self, name: impl Display, value: impl Display) {
        let _ = writeln!(self.0, "#define {name} {value}");
    }

    fn add_table(&mut self, table: &str) {
        for entry in table.split(';').map(str::trim_ascii) {
            let (name, value) = entry.split_once(' ').unwrap_or((entry, "1"));
            self.0.extend(["#define ", name, " ", value, "\n"]);
        }
    }

    fn add_integers(&mut self) {
        for &(stem, spelling, greatest) in INTEGERS {
            self.add_integer(stem, spelling, greatest);
            let Some((sign, size)) = stem.split_once("INT").filter(|&(sign, _)| sign != "W") else {
                continue;
            };
            if size != "PTR" {
                let suffix = greatest.trim_start_matches(|digit: char| digit.is_ascii_digit());
                self.add(format_args!("__{stem}_C_SUFFIX__"), suffix);
                self.add(
                    format_args!("__{stem}_C(c)"),
                    if suffix.is_empty() { "c".into() } else { format!("c##{suffix}") },
                );
            }
            if size.parse::<u32>().is_ok() {
                for family in ["LEAST", "FAST"] {
                    self.add_integer(&format!("{sign}INT_{family}{size}"), spelling, greatest);
                    if sign.is_empty() {
                        self.add(format_args!("__INT_{family}{size}_WIDTH__"), size);
                    }
                }
            }
        }
    }

    fn add_integer(&mut self, stem: &str, spelling: &str, greatest: &str) {
        self.add(format_args!("__{stem}_TYPE__"), spelling);
        self.add(format_args!("__{stem}_MAX__"), greatest);
    }

    fn add_cxx(&mut self, standard: Standard, options: &Options) {
        self.add_table(CXX);
        for (feature, date) in features::cxx_macros(standard) {
            self.add(format_args!("__cpp_{feature}"), date);
        }
        if options.has_exceptions {
            self.add_table(EXCEPTIONS);
        }
        if options.has_rtti {
            self.add_table(RTTI);
        }
    }

    fn add_standard(&mut self, standard: Standard) {
        let version = match standard {
            Standard::C89 => return,
            Standard::C99 => "199901L",
            Standard::C11 => "201112L",
            Standard::C17 => "201710L",
            Standard::C23 => "202311L",
            Standard::Cxx11 => "201103L",
            Standard::Cxx14 => "201402L",
            Standard::Cxx17 => "201703L",
            Standard::Cxx20 => "202002L",
            Standard::Cxx23 => "202302L",
        };
        self.add(if standard.is_cxx() { "__cplusplus" } else { "__STDC_VERSION__" }, version);
    }

    fn add_device(&mut self, device: &Device, language: Language, options: &Options) {
        self.add_table(match device {
            Device::Cpu { .. } => "__chevronc_cpu_device__",
            Device::Nvptx { .. } => "__NVPTX__; __PTX__",
            Device::Amdgpu { .. } => "__AMDGCN__; __AMDGPU__; __AMD__",
            Device::Spirv => "__SPIRV__; __SPIRV64__",
        });
        match language {
            Language::Cuda => self.add_cuda_architecture(device),
            Language::Hip => self.add("__HIP_DEVICE_COMPILE__", 1),
            Language::C | Language::Cxx => {}
        }
        if let Some((processor, target)) = device.amd_processor().zip(device.architecture()) {
            self.add_amd_target(processor, target);
        }
        if options.has_unsafe_float_atomics && matches!(device, Device::Amdgpu { .. }) {
            self.add("__AMDGCN_UNSAFE_FP_ATOMICS__", 1);
        }
    }

    /// The suffix of `sm_100f` allows the features of a family, and that of `sm_100a` also those of one architecture.
    fn add_cuda_architecture(&mut self, device: &Device) {
        let Some((capability, name)) = device.capability().zip(device.architecture()) else {
            return self.add("__CUDA_ARCH__", PORTABLE_CAPABILITY * 10);
        };
        self.add("__CUDA_ARCH__", capability * 10);
        if name.ends_with(['a', 'f']) {
            self.add("__CUDA_ARCH_FAMILY_SPECIFIC__", capability * 10);
        }
        if name.ends_with('a') {
            self.add("__CUDA_ARCH_SPECIFIC__", capability * 10);
            self.add(format_args!("__CUDA_ARCH_FEAT_SM{capability}_ALL"), 1);
        }
    }

    /// `target` is a processor and its features, as in `gfx90a:sramecc-:xnack+`.
    fn add_amd_target(&mut self, processor: &str, target: &str) {
        let identifier = processor.replace('-', "_");
        self.add(format_args!("__{identifier}__"), 1);
        self.add("__amdgcn_processor__", format_args!("\"{identifier}\""));
        self.add("__amdgcn_target_id__", format_args!("\"{target}\""));
        for feature in target.split(':').skip(1) {
            let name = feature.trim_end_matches(['+', '-']);
            self.add(format_args!("__amdgcn_feature_{name}__"), u8::from(feature.ends_with('+')));
        }
        // The major version is followed by a dash in `gfx11-generic`, and by two characters in `gfx90a` and `gfx1100`.
        let end = processor.find('-').unwrap_or(processor.len() - 2);
        if let Some(major) = processor.get("gfx".len()..end) {
            self.add(format_args!("__GFX{major}__"), 1);
        }
    }

    /// What nvcc adds, on both sides. Like clang, chevronc does not claim to be `__NVCC__`.
    fn add_cuda_driver(&mut self, options: &Options) {
        self.add("__CUDACC__", 1);
        let capabilities = match &options.capabilities[..] {
            [] => &[PORTABLE_CAPABILITY],
            named => named,
        };
        let numbers: Vec<_> = capabilities.iter().map(|capability| (capability * 10).to_string()).collect();
        self.add("__CUDA_ARCH_LIST__", numbers.join(","));
    }

    /// What hipcc and ROCm's headers add, on both sides.
    fn add_hip_driver(&mut self, options: &Options) {
        self.add("__HIP_PLATFORM_AMD__", 1);
        let warp_size = warp_size(options).unwrap_or(options.warp_size);
        self.add("__AMDGCN_WAVEFRONT_SIZE", warp_size);
        self.add("__AMDGCN_WAVEFRONT_SIZE__", warp_size);
        for (features, is_present) in [(HIP_FEATURES, options.device.is_some()), (ABSENT_HIP_FEATURES, false)]
        {
            for feature in features.split_ascii_whitespace() {
                self.add(format_args!("__HIP_ARCH_HAS_{feature}__"), if is_present { "(1)" } else { "(0)" });
            }
        }
    }
}

/// SPIR-V leaves it to the driver.
fn warp_size(options: &Options) -> Option<u32> {
    match options.device {
        None | Some(Device::Cpu { .. }) => Some(options.warp_size),
        Some(Device::Nvptx { .. }) => Some(32),
        Some(Device::Amdgpu { warp_size, .. }) => Some(warp_size),
        Some(Device::Spirv) => None,
    }
}

pub(super) fn macros(options: &Options, language: Language, standard: Standard) -> String {
    let mut definitions = Definitions::default();
    for table in [COMPILER, ATOMICS, PLATFORM, FLOATS] {
        definitions.add_table(table);
    }
    definitions.add("__USER_LABEL_PREFIX__", "");
    definitions.add("__REGISTER_PREFIX__", "");
    definitions.add("__VERSION__", concat!("\"chevronc ", env!("CARGO_PKG_VERSION"), "\""));
    definitions.add_integers();
    for ty in LOCK_FREE_TYPES.split(' ') {
        definitions.add(format_args!("__GCC_ATOMIC_{ty}_LOCK_FREE"), 2);
        definitions.add(format_args!("__CLANG_ATOMIC_{ty}_LOCK_FREE"), 2);
    }
    if standard.is_cxx() {
        definitions.add_cxx(standard, options);
    } else {
        definitions.add_table(C);
    }
    definitions.add_standard(standard);
    if language.is_gpu() {
        definitions.add_table(if language == Language::Hip { HIP } else { "__CUDA__" });
        if let Some(lanes) = warp_size(options) {
            definitions.add("__chevronc_warp_size__", lanes);
        }
    }
    match (options.prelude, language) {
        (Prelude::Runtime, Language::Cuda) => definitions.add_cuda_driver(options),
        (Prelude::Runtime, Language::Hip) => definitions.add_hip_driver(options),
        _ => {}
    }
    if let Some(device) = &options.device {
        definitions.add_device(device, language, options);
    }
    definitions.0
}

pub(super) fn prelude(prelude: Prelude, language: Language) -> String {
    let headers: &[&str] = match (prelude, language) {
        (Prelude::Nothing, _) => &[],
        (Prelude::Runtime, Language::Cuda) => &[BUILTINS_HEADER, "cuda_runtime.h"],
        (Prelude::Runtime, Language::Hip) => &[BUILTINS_HEADER, "hip/hip_runtime.h"],
        _ => &[BUILTINS_HEADER],
    };
    headers.iter().flat_map(|header| ["#include <", header, ">\n"]).collect()
}

/// The directive that a `-D` or `-U` stands for. As in gcc, it ends at the flag's first line break.
pub(super) fn directive_for(flag: &MacroFlag) -> String {
    let mut directive = match flag {
        MacroFlag::Define(definition) => {
            let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
            format!("#define {name} {value}")
        }
        MacroFlag::Undefine(name) => format!("#undef {name}"),
    };
    directive.truncate(directive.find(['\n', '\r']).unwrap_or(directive.len()));
    directive
}
