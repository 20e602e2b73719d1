// Prints what libcu++ knows of each architecture.
#include <cstdio>
#include <cuda/devices>

int main() {
  for (int capability : {60, 61, 62, 70, 75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121}) {
    auto traits = cuda::arch_traits_for(cuda::compute_capability{capability});
    printf("sm_%d %zu %zu %zu %zu %d %d %d %zu\n", capability, traits.max_shared_memory_per_block,
           traits.max_shared_memory_per_block_optin, traits.max_shared_memory_per_multiprocessor,
           traits.reserved_shared_memory_per_block, traits.max_threads_per_multiprocessor,
           traits.max_blocks_per_multiprocessor, traits.max_registers_per_block, traits.total_constant_memory);
  }
}
