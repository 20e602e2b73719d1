// Inline PTX may read a special register on any device.
// JUDGE: none
#define READ(name) ({ unsigned value; asm volatile("mov.u32 %0, %%" name ";" : "=r"(value)); value; })

__managed__ int wrong;

__global__ void compare() {
  unsigned lane = (threadIdx.y * blockDim.x + threadIdx.x) % 32, own = 1u << lane;
  bool is_right = READ("laneid") == lane && READ("tid.y") == threadIdx.y && READ("ntid.x") == 24 &&
                  READ("ctaid.x") == blockIdx.x && READ("nctaid.z") == 3 && READ("lanemask_eq") == own &&
                  READ("lanemask_lt") == own - 1 && READ("lanemask_le") == 2 * own - 1 &&
                  READ("lanemask_ge") == ~(own - 1) && READ("lanemask_gt") == ~(2 * own - 1);
  long long before, after;
  asm volatile("mov.u64 %0, %clock64;" : "=l"(before));
  asm volatile("mov.u64 %0, %clock64;" : "=l"(after));
  if (!is_right || after < before) wrong = 1;
}

int main() {
  compare<<<dim3(2, 1, 3), dim3(24, 3)>>>();
  return cudaDeviceSynchronize() != cudaSuccess || wrong;
}
