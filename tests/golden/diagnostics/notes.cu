// An error says how the code came to be compiled, and what depends on it stays silent.
// DIAGNOSTICS:
#define SQUARE(x) ((x) * (x))
struct Pixel { float red; };

template <class T> __device__ T squared(T value) { return SQUARE(value); }
template <class T> __global__ void squareAll(T *data) { data[threadIdx.x] = squared(data[threadIdx.x]); }

void brighten(Pixel *pixels, int count) {
  Pixle first = pixels[0];
  first.red += 1;
  squareAll<<<1, cuont>>>(pixels);
  squareAll<<<1, count>>>(pixels);
  cudaDeviceSyncronize();
}
