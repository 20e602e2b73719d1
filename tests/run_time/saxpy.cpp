// Compiles the file that its first argument names with the options that follow, writes "kernel.ptx", and runs `saxpy`.
#include <cuda.h>
#include <nvrtc.h>

#include "expect.h"

static char source[1 << 12], text[1 << 20];

int main(int count, char **arguments) {
  fread(source, 1, sizeof source - 1, fopen(arguments[1], "r"));
  nvrtcProgram program;
  OK(nvrtcCreateProgram(&program, source, arguments[1], 0, NULL, NULL));
  nvrtcResult result = nvrtcCompileProgram(program, count - 2, arguments + 2);
  if (result != NVRTC_SUCCESS) {
    OK(nvrtcGetProgramLog(program, text));
    printf("%s\n%s", nvrtcGetErrorString(result), text);
    return 3;
  }
  OK(nvrtcGetPTX(program, text));
  fputs(text, fopen("kernel.ptx", "w"));

  CUcontext context;
  CUmodule module;
  CUfunction saxpy;
  CUdeviceptr y;
  OK(cuInit(0));
  OK(cuCtxCreate(&context, 0, 0));
  if (cuModuleLoadData(&module, text) != CUDA_SUCCESS) return 4;
  OK(cuModuleGetFunction(&saxpy, module, "saxpy"));

  float values[4] = {1, 2, 3, 4}, a = 10;
  void *parameters[] = {&a, &y};
  OK(cuMemAlloc(&y, sizeof values));
  OK(cuMemcpyHtoD(y, values, sizeof values));
  OK(cuLaunchKernel(saxpy, 1, 1, 1, 4, 1, 1, 0, NULL, parameters, NULL));
  OK(cuMemcpyDtoH(values, y, sizeof values));
  printf("%g %g\n", values[0], values[3]);
  OK(cuMemFree(y));
  OK(cuCtxDestroy(context));
  return failures;
}
