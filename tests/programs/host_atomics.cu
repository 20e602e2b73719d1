// The host's atomic functions, on memory that a kernel updates too.
__global__ void count(int *total) { atomicAdd_system(total, 1); }

int main() {
  int *total;
  cudaMallocManaged(&total, sizeof *total);
  *total = 0;
  count<<<2, 8>>>(total);
  cudaDeviceSynchronize();
  printf("%d\n", __sync_fetch_and_add(total, 4));
  printf("%d\n", __sync_sub_and_fetch(total, 5L));
  printf("%d\n", __sync_fetch_and_xor(total, 3));
  printf("%d\n", __sync_bool_compare_and_swap(total, 0, 1));
  printf("%d\n", __sync_val_compare_and_swap(total, 12, 7));
  printf("%d\n", __sync_lock_test_and_set(total, 9));
}
