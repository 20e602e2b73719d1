// What the dialect lacks gets one error that names it.
// DIAGNOSTICS:
texture<float, 2> image;
__global__ void sample(float *out) { *out = tex2D(image, 0, 0); }
void replay() { cudaGraphLaunch(0, 0); }

template <int N> struct Endless { Endless<N + 1> next; };
Endless<0> endless;
