// Only a kernel's const parameter can be a grid constant.
// JUDGE: none
struct Plan { int steps[4]; };
__global__ void right(const __grid_constant__ Plan plan, __grid_constant__ const int count) {}
__global__ void changing(__grid_constant__ Plan plan) {}  // error: only for a const parameter of a kernel
__global__ void referring(const __grid_constant__ Plan &plan) {}  // error: only for a const parameter of a kernel
__device__ void helper(const __grid_constant__ Plan plan) {}  // error: only for a const parameter of a kernel
__grid_constant__ const int variable = 1;  // error: only for a const parameter of a kernel
