// The bounds of a kernel must be numbers that some launch could meet.
// JUDGE: none
__global__ void __attribute__((launch_bounds())) a() {}  // error: __launch_bounds__ needs the greatest number
__global__ void __attribute__((amdgpu_flat_work_group_size(64))) b() {}  // error: too few arguments
__global__ void __attribute__((amdgpu_flat_work_group_size(0, 64))) c() {}  // error: the minimum
__global__ void __attribute__((amdgpu_flat_work_group_size(128, 64))) d() {}  // error: the minimum
__global__ void __attribute__((amdgpu_max_num_work_groups(0))) e() {}  // error: each argument
