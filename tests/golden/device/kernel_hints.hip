// On SPIR-V, OpenCL's attributes of a kernel become its metadata.
// GOLDEN spirv-cir: -cc1 -triple spirv64-amd-amdhsa -x hip -fcuda-is-device -emit-cir
// GOLDEN spirv-llvm: -cc1 -triple spirv64-amd-amdhsa -x hip -fcuda-is-device -emit-llvm
// KEEP: fixed
#include "../Inputs/runtime.h"

__global__ __attribute__((reqd_work_group_size(64, 2, 1), vec_type_hint(float))) void fixed() {}
