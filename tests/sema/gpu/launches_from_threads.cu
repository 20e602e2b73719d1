// Host threads may launch at the same time.
#include <atomic>
#include <cstdio>
#include <thread>
#include <vector>

__global__ void set(int *slot, int value) { *slot = value; }

int main() {
  int *slots;
  cudaMallocManaged(&slots, 4 * sizeof(int));
  std::atomic<int> total{0};
  std::vector<std::thread> threads;
  for (int index = 0; index < 4; index++)
    threads.emplace_back([&, index] {
      set<<<1, 1, 0, cudaStreamPerThread>>>(slots + index, index + 1);
      cudaStreamSynchronize(cudaStreamPerThread);
      total += slots[index];
    });
  for (auto &thread : threads) thread.join();
  printf("%d\n", total.load());
}
