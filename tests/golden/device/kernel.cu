// A kernel on the device: its convention, its bounds, shared memory, and operations that suit every target.
// GOLDEN nvidia-cir: --cuda-device-only --offload-arch=sm_90 -emit-cir
// GOLDEN nvidia-llvm: --cuda-device-only --offload-arch=sm_90 -emit-llvm
// GOLDEN amd-llvm: -x hip --cuda-device-only --offload-arch=gfx90a -emit-llvm
// KEEP: reverse *tile
static __global__ void __launch_bounds__(64, 2) reverse(float *__restrict__ data) {
  __shared__ float tile[64];
  tile[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = tile[63 - threadIdx.x];
}
