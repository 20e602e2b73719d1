// Blocks, tiles and coalesced groups: ranks, shuffles, votes, reductions and scans.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

constexpr int kinds = 9, threads = 64;

// The same code for a block and for a tile.
__device__ int sum_in(cg::thread_group group, int *space, int value) {
  space[group.thread_rank()] = value;
  group.sync();
  int sum = 0;
  for (unsigned i = 0; i < group.size(); i++) sum += space[i];
  group.sync();
  return sum;
}

__global__ void exercise(int (*results)[kinds]) {
  __shared__ int space[threads];
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const auto tile = cg::tiled_partition<8>(warp);
  const int rank = block.thread_rank();
  int *out = results[cg::this_grid().thread_rank()];

  out[0] = sum_in(block, space, rank);
  out[1] = sum_in(cg::tiled_partition(block, 4), space + rank / 4 * 4, rank);
  out[2] = cg::reduce(warp, rank, cg::plus<int>());
  out[3] = cg::reduce(tile, rank, cg::greater<int>());
  out[4] = cg::exclusive_scan(tile, rank);
  out[5] = tile.shfl_down(make_double2(0, rank), 3).y;
  out[6] = tile.ballot(rank % 3 == 0);
  out[7] = 10 * warp.meta_group_rank() + tile.meta_group_rank();
  out[8] = cg::reduce(cg::labeled_partition(warp, rank % 3), rank, cg::plus<int>());
}

// The sum of the numbers from `first` up to `last` that leave the remainder `rest`.
int sum(int first, int last, int step = 1, int rest = 0) {
  int total = 0;
  for (int i = first; i < last; i++) total += i % step == rest ? i : 0;
  return total;
}

int main() {
  int(*results)[kinds];
  cudaMallocManaged(&results, threads * sizeof *results);
  exercise<<<1, dim3(16, 4)>>>(results);
  cudaDeviceSynchronize();

  int wrong = 0;
  for (int rank = 0; rank < threads; rank++) {
    const int four = rank / 4 * 4, tile = rank / 8 * 8, warp = rank / 32 * 32;
    int ballot = 0;
    for (int i = 0; i < 8; i++) ballot |= ((tile + i) % 3 == 0) << i;
    const int expected[kinds] = {sum(0, threads), sum(four, four + 4), sum(warp, warp + 32), tile + 7, sum(tile, rank),
                                 rank % 8 < 5 ? rank + 3 : rank, ballot, 10 * (rank / 32) + rank % 32 / 8,
                                 sum(warp, warp + 32, 3, rank % 3)};
    for (int kind = 0; kind < kinds; kind++) wrong += results[rank][kind] != expected[kind];
  }
  printf("%d wrong\n", wrong);
}
