// A negative bound means none.
__global__ void __attribute__((launch_bounds(-1))) kernel() {}  // warning: [-Wignored-attributes]
