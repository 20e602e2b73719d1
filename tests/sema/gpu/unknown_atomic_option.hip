// `[[clang::atomic]]` has a fixed set of options.
// JUDGE: none
__device__ void update() {
  [[clang::atomic(near_memory)]] {}  // error: the options are remote_memory
}
