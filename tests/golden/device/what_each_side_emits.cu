// Each side emits its own functions. The device also emits every kernel instance that the host mentions.
// RUN: %clang_cc1 -x cuda -target-sdk-version=12.3 -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=HOST --implicit-check-not=unused --implicit-check-not=on_device
// RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -x cuda -fcuda-is-device -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=DEVICE --implicit-check-not=unused --implicit-check-not=on_host
#include "../Inputs/runtime.h"

// HOST-DAG: @variable_on_host = global i32 1
int variable_on_host = 1;

// A constant of the host is copied if device code needs its address.
// DEVICE-DAG: @_ZL6primes = internal addrspace(4) constant [3 x i32] [i32 2, i32 3, i32 5]
constexpr int primes[] = {2, 3, 5};

inline __host__ __device__ void unused_inline() {}
static __device__ int unused_variable;

// DEVICE-DAG: define {{.*}} @_Z9on_devicei(
__device__ int on_device(int index) { return primes[index]; }

// HOST-DAG: define {{.*}} @_Z7on_bothv(
// DEVICE-DAG: define {{.*}} @_Z7on_bothv(
__host__ __device__ void on_both() {}

// HOST-DAG: define linkonce_odr void @_Z20__device_stub__clearIsEvPT_(
// DEVICE-DAG: define ptx_kernel void @_Z5clearIsEvPT_(
template <class T> __global__ void clear(T *) {}

// HOST-DAG: define {{.*}} @_Z7on_hostPs(
void on_host(short *data) { clear<<<1, 1>>>(data); }
