// What the dialect lacks gets one error that names it.
// DIAGNOSTICS:
typedef float Wide __attribute__((vector_size(16)));
_Complex float phase;

__device__ unsigned lane() {
  unsigned id;
  asm("mov.u32 %0, %%laneid;" : "=r"(id));
  return id;
}

texture<float, 2> image;
__global__ void sample(float *out) { *out = tex2D(image, 0, 0); }
void replay() { cudaGraphLaunch(0, 0); }

template <int N> struct Endless { Endless<N + 1> next; };
Endless<0> endless;
