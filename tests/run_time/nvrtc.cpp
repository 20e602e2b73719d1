// What NVRTC answers about programs. This needs no device, so NVIDIA's library must pass it too.
#define NVRTC_GET_TYPE_NAME 1
#include <nvrtc.h>

#include <string>
#include <vector>

#include "expect.h"

using Texts = std::vector<const char *>;

struct Program {
  nvrtcProgram handle;

  Program(const char *source, Texts names = {}, Texts headers = {}) {
    OK(nvrtcCreateProgram(&handle, source, "unit.cu", headers.size(), headers.data(), names.data()));
  }
  ~Program() {
    OK(nvrtcDestroyProgram(&handle));
    TRUE(!handle);
  }

  nvrtcResult compile(Texts options = {}) { return nvrtcCompileProgram(handle, options.size(), options.data()); }

  std::string lowered(const char *expression) {
    const char *name = "";
    OK(nvrtcGetLoweredName(handle, expression, &name));
    return name;
  }

  template <class Size, class Get> std::string text(Size get_size, Get get) {
    size_t size;
    OK(get_size(handle, &size));
    std::string text(size, 'x');
    OK(get(handle, &text[0]));
    EXPECT(text.find('\0'), size - 1);
    return text.c_str();
  }
  std::string log() { return text(nvrtcGetProgramLogSize, nvrtcGetProgramLog); }
  std::string ptx() { return text(nvrtcGetPTXSize, nvrtcGetPTX); }
};

bool has(const std::string &text, const char *part) { return text.find(part) != std::string::npos; }

void names_are_lowered() {
  Program program("namespace grid { template <class T, int N> __global__ void fill(T *) {} __constant__ int size; }\n"
                  "extern \"C\" __global__ void plain() {}\n"
                  "template <class T> __device__ T total;\n"
                  "__device__ int table[4];");
  std::string type;
  OK(nvrtcGetTypeName<const unsigned>(&type));
  std::string instance = "grid::fill<" + type + ", 2 + 1>";
  for (const char *expression : {instance.c_str(), "&plain", "&grid::size", "&total<char>", "table"})
    OK(nvrtcAddNameExpression(program.handle, expression));

  const char *name;
  EXPECT(nvrtcGetLoweredName(program.handle, "&plain", &name), NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
  TRUE(program.ptx().empty());
  OK(program.compile({"--gpu-architecture=compute_80"}));
  TRUE(program.log().empty());
  TRUE(program.lowered(instance.c_str()) == "_ZN4grid4fillIKjLi3EEEvPT_");
  TRUE(program.lowered("&plain") == "plain");
  TRUE(program.lowered("&grid::size") == "_ZN4grid4sizeE");
  TRUE(program.lowered("&total<char>") == "_Z5totalIcE");
  TRUE(program.lowered("table") == "table");
  TRUE(has(program.ptx(), ".target sm_80"));
  TRUE(has(program.ptx(), ".entry _ZN4grid4fillIKjLi3EEEvPT_("));
  EXPECT(nvrtcGetLoweredName(program.handle, "plain", &name), NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
  EXPECT(nvrtcAddNameExpression(program.handle, "plain"), NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
}

void only_kernels_and_addresses_have_names() {
  for (const char *expression : {"absent", "value", "helper"}) {
    Program program("__device__ long value; __device__ void helper() {}");
    OK(nvrtcAddNameExpression(program.handle, expression));
    EXPECT(program.compile(), NVRTC_ERROR_COMPILATION);
    TRUE(has(program.log(), expression));
  }
}

void headers_and_options_reach_the_source() {
  Program program("#include \"lib/outer.h\"\n"
                  "static_assert(OUTER + INNER + FIRST + SUM(1, 2) == 10 && __CUDA_ARCH__ == 860, \"\");\n"
                  "static_assert(__cplusplus == 202002 && __CUDACC_VER_MAJOR__ >= 12, \"\");\n"
                  "#ifndef __CUDACC_RTC__\n#error\n#endif\n"
                  "int counter;\n"
                  "int next() { return ++counter; }\n"
                  "__global__ void count() { next(); }",
                  {"lib/outer.h", "inner.h", "first.h"},
                  {"#include <inner.h>\n#include <inner.h>\n#define OUTER 1", "#pragma once\nenum { INNER = 2 };",
                   "#define FIRST 4"});
  OK(program.compile({"-arch", "sm_86", "-DSUM(a,b)=a+b", "--pre-include=first.h", "--std=c++20", "-default-device",
                      "--fmad=false", "--use_fast_math", "--maxrregcount=32", "-lineinfo", "--device-int128"}));
}

void a_source_may_define_the_libraries_names() {
  Program program("typedef unsigned long long uint64_t;\n"
                  "namespace std { template <class T> struct is_void { static const bool value = false; }; }\n"
                  "__global__ void use(uint64_t *p) {\n"
                  "  for (int i : {1, 2}) new (p + i) uint64_t(std::move(i) + sqrtf(std::is_void<int>::value));\n"
                  "  printf(\"%p\", NULL);\n"
                  "}");
  OK(program.compile());
}

void mistakes_are_told_apart() {
  Program program("typedef long long int64_t;\n__global__ void wrong() { undeclared = 1; }");
  for (const char *option : {"--no-such-option", "-arch=sm_5", "-arch=gfx90a", "-E", "other.cu"}) {
    EXPECT(program.compile({option}), NVRTC_ERROR_INVALID_OPTION);
    TRUE(has(program.log(), "error"));
  }
  EXPECT(program.compile(), NVRTC_ERROR_COMPILATION);
  TRUE(has(program.log(), "unit.cu") && has(program.log(), "undeclared") && !has(program.log(), "int64_t"));

  nvrtcProgram other = nullptr;
  EXPECT(nvrtcCreateProgram(&other, nullptr, nullptr, 0, nullptr, nullptr), NVRTC_ERROR_INVALID_INPUT);
  EXPECT(nvrtcCreateProgram(&other, "", nullptr, -1, nullptr, nullptr), NVRTC_ERROR_INVALID_INPUT);
  EXPECT(nvrtcCreateProgram(nullptr, "", nullptr, 0, nullptr, nullptr), NVRTC_ERROR_INVALID_PROGRAM);
  EXPECT(nvrtcCompileProgram(other, 0, nullptr), NVRTC_ERROR_INVALID_PROGRAM);
  EXPECT(nvrtcDestroyProgram(&other), NVRTC_ERROR_INVALID_PROGRAM);
  TRUE(std::string(nvrtcGetErrorString(NVRTC_ERROR_COMPILATION)) == "NVRTC_ERROR_COMPILATION");
}

int main() {
  names_are_lowered();
  only_kernels_and_addresses_have_names();
  headers_and_options_reach_the_source();
  a_source_may_define_the_libraries_names();
  mistakes_are_told_apart();
  return failures;
}
