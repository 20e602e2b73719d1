//! The vendors' flags and names, and requests for a GPU.

use super::{HELLO, NO_SDK, shell, with_names};

const STAND_IN: &str = "kernels will run on the CPU";

/// The last line that a command prints for `source`.
fn preprocessed(command: &str, name: &str, source: &str) -> String {
    let text = shell(&with_names(&[(name, source)]), &format!("{command} -E -P {name}")).success();
    text.lines().last().unwrap().to_owned()
}

#[test]
fn a_line_from_a_real_makefile_builds_a_program() {
    let workspace = with_names(&[("hello.cu", HELLO)]);
    let flags = r#"-ccbin g++ -m64 --threads 0 --std=c++11 -O3 -lineinfo -maxrregcount=32 --use_fast_math
        -gencode arch=compute_70,code=sm_70 -gencode=arch=compute_80,code=\"sm_80,compute_80\"
        --generate-code=arch=compute_86,code=[compute_86,sm_86] -Xptxas -v,-dlcm=cg --ptxas-options=-O3
        -Xcompiler -Wall,-fopenmp --compiler-options '-fPIC -funroll-loops' -Werror cross-execution-space-call
        --expt-extended-lambda -fmad=false -ftz=true -rdc=true -Wno-deprecated-gpu-targets -cudart shared
        -L/usr/local/cuda/lib64 -lcudart -lcudadevrt -Xlinker -rpath,/opt/lib"#;
    for name in ["nvcc", "chevronc"] {
        let line = format!("{name} {NO_SDK} {} hello.cu -o hello && ./hello", flags.replace('\n', " "));
        assert_eq!(shell(&workspace, &line).success(), "hello\n");
    }
}

#[test]
fn a_build_hears_once_that_the_cpu_stands_in() {
    let workspace = with_names(&[("hello.cu", HELLO), ("other.cu", "__global__ void other() {}")]);
    for (line, count) in [
        ("nvcc $F -arch=sm_13 -Werror hello.cu other.cu", 1),
        ("nvcc $F -arch sm_20 -c hello.cu other.cu && nvcc $F -arch sm_20 hello.o other.o", 1),
        ("chevronc -lib hello.o other.o -o libboth.a && chevronc -L. -lboth -x c /dev/null", 1),
        ("chevronc $F -arch=all -w hello.cu", 0),
        ("nvcc $F -arch=sm_70 --offload-arch=cpu hello.cu", 0),
        ("nvcc -arch=native hello.cu", 1),
        ("chevronc $F --offload-arch=sm_90 hello.cu", 1),
    ] {
        let finished = shell(&workspace, &format!("F='{NO_SDK}'; {line} && ./a.out"));
        assert_eq!(finished.stderr.matches(STAND_IN).count(), count, "{line}: {}", finished.stderr);
        assert_eq!(finished.success(), "hello\n");
    }
    let messages = workspace.chevronc(&format!("run {NO_SDK} -arch=sm_35 hello.cu")).stderr;
    assert!(messages.contains("sm_35 needs the CUDA toolkit, which was not found"), "{messages}");
}

#[test]
fn hipcc_builds_for_the_gpu_only_where_rocm_is_installed() {
    let workspace = with_names(&[("a.cpp", "__global__ void k() {} int main() { k<<<1, 1>>>(); }")]);
    let build = |flags| {
        let line =
            format!("hipcc {flags} --offload-arch=gfx90a:xnack- -c a.cpp && hipcc a.o && readelf -d a.out");
        let finished = shell(&workspace, &line);
        (finished.stderr.contains(STAND_IN), finished.success().contains("libamdhip64"))
    };
    assert_eq!(build(NO_SDK), (true, false));
    assert_eq!(build(""), (false, true));
}

#[test]
fn ptx_is_for_the_gpu_that_was_asked_for() {
    let workspace = with_names(&[("a.cu", "__global__ void k() {}")]);
    for (flags, target) in [
        ("", "sm_52"),
        ("-arch=native", "sm_52"),
        ("-arch=sm_11", "sm_50"),
        ("-arch=compute_70 -code=sm_75", "sm_75"),
        ("-arch sm_90a", "sm_90a"),
    ] {
        let ptx = shell(&workspace, &format!("nvcc -ptx {flags} a.cu && cat a.ptx")).success();
        assert!(ptx.contains(&format!(".target {target}\n")), "{flags}: {ptx}");
    }
}

#[test]
fn a_vendors_name_brings_its_languages_and_macros() {
    let probe = "#if __HIPCC__\nhip\n#elif __CUDACC__\ncuda\n#elif __cplusplus\nc++\n#else\nc\n#endif";
    for (command, name, expected) in [
        ("nvcc", "a.cu", "cuda"),
        ("nvcc", "a.cpp", "c++"),
        ("nvcc -x cu", "a.cpp", "cuda"),
        ("hipcc", "a.cu", "hip"),
        ("hipcc", "a.cpp", "hip"),
        ("hipcc", "a.c", "c"),
    ] {
        assert_eq!(preprocessed(command, name, probe), expected, "{command} {name}");
    }
    assert_eq!(preprocessed("nvcc -dc", "a.cu", "__NVCC__ __CUDACC_VER_MAJOR__ __CUDACC_RDC__"), "1 12 1");
    assert_eq!(preprocessed("chevronc", "a.cu", "__NVCC__ __CUDACC_RDC__"), "__NVCC__ __CUDACC_RDC__");
    assert_eq!(
        preprocessed("NVCC_PREPEND_FLAGS='-DA=1 -DB=1' NVCC_APPEND_FLAGS=-UB nvcc -UA -DB", "a.c", "A B"),
        "A B"
    );
    assert!(shell(&with_names(&[]), "nvcc -V").success().contains("release 12.6,"));
}

#[test]
fn the_vendors_names_optimise_unless_told_otherwise() {
    let workspace = with_names(&[("a.c", "int f(int x) { return x + 1; }")]);
    for (command, optimizes) in
        [("nvcc", true), ("nvcc -G", false), ("hipcc -g", true), ("hipcc -O0", false), ("chevronc", false)]
    {
        let text = shell(&workspace, &format!("{command} -emit-llvm a.c")).success();
        assert_eq!(!text.contains("alloca"), optimizes, "{command}");
    }
}

#[test]
fn commas_part_lists_as_nvccs_manual_says() {
    let source = "A B C D";
    assert_eq!(preprocessed(r#"nvcc -DA=1,B=2 '-DC=x\,y' '-DD="p,q"'"#, "a.c", source), r#"1 2 x,y "p,q""#);
    assert_eq!(preprocessed("chevronc -DA=1,B=2", "a.c", source), "1,B=2 B C D");
    assert_eq!(
        preprocessed("chevronc -Xcompiler '-DA=1 -DB=2,-DC=3' --define-macro=D", "a.c", source),
        "1 2 3 1"
    );
}

#[test]
fn nvccs_werror_takes_kinds_of_warning() {
    let workspace = with_names(&[("a.c", "#warning careful")]);
    for (flags, status) in
        [("-Werror all-warnings", 1), ("--Werror reorder,all-warnings", 1), ("-Werror reorder", 0)]
    {
        assert_eq!(workspace.chevronc(&format!("-E {flags} a.c")).status, Some(status), "{flags}");
    }
}

#[test]
fn response_files_hold_arguments() {
    let workspace = with_names(&[
        ("my file.c", "A B C"),
        ("outer", "\u{feff}-DA=1\r\n@inner \"my file.c\"\r\n"),
        ("inner", "'-DB=two words'"),
        ("options", "-DC=3"),
        ("circle", "@circle"),
        ("ring", "-optf ring"),
        ("open", "'-DA"),
    ]);
    assert!(workspace.chevronc("-E -P @outer --options-file options").success().ends_with("1 two words 3\n"));
    for (arguments, expected) in [
        ("@circle", "response files are nested more than 32 deep in 'circle'"),
        ("-optf ring", "'-optf' never ends"),
        ("@open", "a quote is not closed in 'open'"),
    ] {
        let messages = workspace.chevronc(arguments).failure(2);
        assert!(messages.contains(expected), "{messages}");
    }
}

#[test]
fn a_wrong_flag_of_nvccs_says_what_to_write() {
    let workspace = with_names(&[("a.cu", "")]);
    for (flags, expected) in [
        ("-Xcompile -fPIC", "did you mean '-Xcompiler'?"),
        ("-gencod arch=compute_70,code=sm_70", "did you mean '-gencode'?"),
        ("-Xcompiler -fPICC", "did you mean '-fPIC'?"),
        ("-gencode sm_70", "write it as in arch=compute_80,code=sm_80"),
        ("-arch=sm70", "name a device such as"),
        ("-rdc=yes", "invalid value 'yes' for '-rdc': write true or false"),
        ("-run", "nvcc's '-run' is not supported\nhelp: 'chevronc run FILE..."),
    ] {
        let messages = workspace.chevronc(&format!("{flags} a.cu")).failure(2);
        assert!(messages.contains(expected), "{flags}: {messages}");
    }
}

#[test]
fn linker_options_cover_what_follows_them() {
    let member =
        r#"int puts(const char *); __attribute__((constructor)) static void start(void) { puts("in"); }"#;
    let workspace = with_names(&[("member.c", member), ("main.c", "int main(void) {}")]);
    let line = "nvcc -lib member.c -o libmember.a && nvcc main.c -L. -lmember && ./a.out &&
                nvcc main.c -Wl,--whole-archive -L. -lmember -Wl,--no-whole-archive && ./a.out";
    assert_eq!(shell(&workspace, line).success(), "in\n");
}

#[test]
fn openmp_runs_on_one_thread() {
    let source = r#"
        #include <omp.h>
        #include <stdio.h>
        int main(void) {
            double start = omp_get_wtime();
            omp_set_num_threads(4);
            #pragma omp parallel
            printf("%d of %d, %d", omp_get_thread_num(), omp_get_num_threads(), omp_get_wtime() >= start && start > 0);
        }"#;
    let finished = shell(&with_names(&[("a.c", source)]), "nvcc -Xcompiler -fopenmp a.c && ./a.out");
    assert!(finished.stderr.contains("OpenMP pragmas are ignored"), "{finished:?}");
    assert_eq!(finished.success(), "0 of 1, 1");
}

#[test]
fn signed_arithmetic_wraps_on_request() {
    let workspace = with_names(&[("a.c", "int next(int n) { return n + 1; }")]);
    for (flags, wraps) in
        [("", false), ("-fwrapv", true), ("-fno-strict-overflow", true), ("-fwrapv -fno-wrapv", false)]
    {
        let ir = workspace.chevronc(&format!("-emit-llvm {flags} a.c")).success();
        assert_eq!(ir.contains("add nsw"), !wraps, "{flags}");
    }
}
