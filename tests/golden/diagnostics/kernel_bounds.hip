// Bounds that contradict themselves are errors, and a negative launch bound is none.
// DIAGNOSTICS:
__global__ void __launch_bounds__(128, -2) negative() {}
__global__ void __launch_bounds__(128, 1, 1, 1) tooMany() {}
__global__ void __attribute__((amdgpu_flat_work_group_size(64))) tooFew() {}
__global__ void __attribute__((amdgpu_flat_work_group_size(64, 32))) backwards() {}
__global__ void __attribute__((amdgpu_waves_per_eu(0, 2))) onlyMaximum() {}
__global__ void __attribute__((amdgpu_max_num_work_groups(4, 0))) emptyGrid() {}
