// HIP's module API, on an image from hipRTC.
#include <hip/hip_runtime.h>
#include <hip/hiprtc.h>

#include <thread>
#include <vector>

#include "expect.h"
#include "kernels.h"

std::vector<char> compile(const char *source, const char *option) {
  hiprtcProgram program;
  size_t size;
  OK(hiprtcCreateProgram(&program, source, "kernels.hip", 0, nullptr, nullptr));
  OK(hiprtcCompileProgram(program, 1, &option));
  OK(hiprtcGetProgramLogSize(program, &size));
  EXPECT(size, 0);
  OK(hiprtcGetCodeSize(program, &size));
  std::vector<char> image(size);
  OK(hiprtcGetCode(program, image.data()));
  OK(hiprtcDestroyProgram(&program));
  return image;
}

template <class T> T *variable(hipModule_t module, const char *name, size_t wanted_size) {
  hipDeviceptr_t address = nullptr;
  size_t size;
  OK(hipModuleGetGlobal(&address, &size, module, name));
  EXPECT(size, wanted_size);
  return (T *)address;
}

void use(const std::vector<char> &image) {
  hipModule_t module, twin;
  hipFunction_t mix, sum;
  OK(hipModuleLoadData(&module, image.data()));
  OK(hipModuleLoadData(&twin, image.data()));
  OK(hipModuleGetFunction(&mix, module, "mix"));
  OK(hipModuleGetFunction(&sum, module, "sum"));
  EXPECT(hipModuleGetFunction(&sum, module, "launches"), hipErrorNotFound);
  EXPECT(hipModuleGetGlobal(nullptr, nullptr, module, "sum"), hipErrorNotFound);

  Mixed packed = {1, nullptr, {2.5, 3}, 8};
  OK(hipMallocManaged(&packed.out, sizeof(double)));
  void *arguments[] = {&packed.small, &packed.out, &packed.pair, &packed.last};
  OK(hipModuleLaunchKernel(mix, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  OK(hipDeviceSynchronize());
  TRUE(*packed.out == 1 + 2.5 + 3 + 4 + 2 + 8 + 7);

  int weight = 2, launches;
  OK(hipMemcpyHtoD(variable<int>(module, "weights", 16) + 3, &weight, sizeof weight));
  long *total = variable<long>(module, "total", 8);
  *total = 100;
  size_t size = sizeof packed;
  void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &packed, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size, HIP_LAUNCH_PARAM_END};
  OK(hipModuleLaunchKernel(mix, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, extra));
  OK(hipDeviceSynchronize());
  TRUE(*packed.out == 1 + 2.5 + 3 + 4 + 4 + 8 + 100);
  EXPECT(hipModuleLaunchKernel(mix, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, extra), hipErrorInvalidValue);

  // Each load has variables of its own.
  OK(hipMemcpyDtoH(&launches, variable<int>(module, "launches", 4), sizeof launches));
  EXPECT(launches, 2);
  OK(hipMemcpyDtoH(&launches, variable<int>(twin, "launches", 4), sizeof launches));
  EXPECT(launches, 0);

  int value, grid;
  OK(hipFuncGetAttribute(&value, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, sum));
  EXPECT(value, 4);
  OK(hipModuleOccupancyMaxPotentialBlockSize(&grid, &value, sum, 0, 0));
  EXPECT(value, 128);
  OK(hipModuleLaunchKernel(sum, 1, 1, 1, 64, 1, 1, 64 * sizeof(int), nullptr, nullptr, nullptr));

  OK(hipModuleUnload(twin));
  OK(hipModuleUnload(module));
  EXPECT(hipModuleUnload(module), hipErrorInvalidHandle);
  TRUE(hipModuleLaunchKernel(sum, 1, 1, 1, 1, 1, 1, 4, nullptr, nullptr, nullptr) != hipSuccess);
  EXPECT(hipMemcpyHtoD(total, &weight, sizeof weight), hipErrorInvalidValue);
  OK(hipFree(packed.out));
}

int main() {
  // One is for each back end.
  std::vector<char> plain, optimized;
  std::thread other([&] { plain = compile(kernels, "-O0"); });
  optimized = compile(kernels, "--offload-arch=gfx90a");
  other.join();
  use(plain);
  use(optimized);

  hipModule_t module;
  char log[200];
  hipJitOption keys[] = {hipJitOptionErrorLogBuffer, hipJitOptionErrorLogBufferSizeBytes};
  void *values[] = {log, (void *)sizeof log};
  plain[plain.size() / 2] = 0;
  EXPECT(hipModuleLoadDataEx(&module, plain.data(), 2, keys, values), hipErrorInvalidImage);
  puts(log);
  EXPECT(hipModuleLoadData(&module, "no image"), hipErrorInvalidImage);
  EXPECT(hipModuleLoadData(&module, nullptr), hipErrorInvalidValue);
  EXPECT(hipModuleLoad(&module, "no file"), hipErrorFileNotFound);
  return failures;
}
