// A __device__ lambda in host code cannot capture a local by reference. This is nvcc's rule, and clang lacks it.
// JUDGE: none
template <class F> __global__ void call(F function) { function(); }

int main() {
  int count = 3;
  call<<<1, 1>>>([=] __device__() { printf("%d\n", count); });
  call<<<1, 1>>>([&] __device__() { printf("%d\n", count); });  // error: reference
}
