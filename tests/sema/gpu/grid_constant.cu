// Only a kernel's const parameter can be a grid constant.
// JUDGE: none
struct Plan { int steps[4]; };
__global__ void right(const __grid_constant__ Plan plan, __grid_constant__ const int count) {}
__global__ void changing(__grid_constant__ Plan plan) {}  // error: only allowed on const-qualified kernel parameters
__global__ void referring(const __grid_constant__ Plan &plan) {}  // error: only allowed on const-qualified kernel parameters
__device__ void helper(const __grid_constant__ Plan plan) {}  // error: only allowed on const-qualified kernel parameters
__grid_constant__ const int variable = 1;  // error: only allowed on const-qualified kernel parameters
