// Code that relies on how a GPU schedules a warp. Each line says whether the device agrees with a plain loop.
#include <stdio.h>

__managed__ int out[256];

__device__ void add_tail(volatile int *cells, int t) {
  cells[t] += cells[t + 32];
  cells[t] += cells[t + 16];
  cells[t] += cells[t + 8];
  cells[t] += cells[t + 4];
  cells[t] += cells[t + 2];
  cells[t] += cells[t + 1];
}

__global__ void unrolled_tail() {
  __shared__ int cells[64];
  cells[threadIdx.x] = threadIdx.x * threadIdx.x;
  __syncthreads();
  if (threadIdx.x < 32)
    add_tail(cells, threadIdx.x);
  __syncthreads();
  out[threadIdx.x] = cells[0];
}

// Lanes that have nothing left to add must not read the sum before it is complete.
__global__ void halving_loop() {
  __shared__ volatile int cells[32];
  int t = threadIdx.x;
  cells[t] = t * t;
  for (int half = 16; half > 0; half /= 2)
    if (t < half)
      cells[t] += cells[t + half];
  out[t] = cells[0];
}

__global__ void scan() {
  __shared__ volatile int cells[32];
  int t = threadIdx.x;
  cells[t] = t;
  for (int step = 1; step < 32; step *= 2) {
    if (t < step)
      continue;
    cells[t] += cells[t - step];
  }
  out[t] = cells[t];
}

// The lanes part, and have met again by the last vote.
__global__ void parted_votes() {
  int t = threadIdx.x, inside = 0;
  for (int trip = 0; trip < t % 4; trip++)
    inside += __popc(__activemask());
  out[t] = inside * 100 + __popc(__activemask());
}

// Each thread waits for the one after it, so the last must run first.
__global__ void relay() {
  __shared__ volatile int turn;
  if (threadIdx.x == 0)
    turn = blockDim.x - 1;
  __syncthreads();
  while (turn != threadIdx.x) {
  }
  out[threadIdx.x] = threadIdx.x == blockDim.x - 1 ? 1 : out[threadIdx.x + 1] + 1;
  turn = threadIdx.x - 1;
}

__device__ int lock;
__device__ volatile int total;

__global__ void locked_sum() {
  while (atomicCAS(&lock, 0, 1) != 0) {
  }
  total = total + threadIdx.x;
  __threadfence();
  atomicExch(&lock, 0);
  __syncthreads();
  out[threadIdx.x] = total;
}

static int squares_below(int n) { return n ? (n - 1) * (n - 1) + squares_below(n - 1) : 0; }

static void report(const char *name, int threads, int (*expected)(int)) {
  cudaDeviceSynchronize();
  int wrong = 0;
  for (int t = 0; t < threads; t++)
    wrong += out[t] != expected(t);
  printf("%s: %d wrong of %d\n", name, wrong, threads);
}

static int all_64_squares(int) { return squares_below(64); }
static int all_32_squares(int) { return squares_below(32); }
static int triangle(int t) { return t * (t + 1) / 2; }
static int votes(int t) { return ((t % 4 > 0) * 24 + (t % 4 > 1) * 16 + (t % 4 > 2) * 8) * 100 + 32; }
static int from_the_end(int t) { return 96 - t; }
static int all_numbers(int) { return triangle(255); }

int main() {
  unrolled_tail<<<1, 64>>>();
  report("unrolled tail", 64, all_64_squares);
  halving_loop<<<1, 32>>>();
  report("halving loop", 32, all_32_squares);
  scan<<<1, 32>>>();
  report("scan", 32, triangle);
  parted_votes<<<1, 64>>>();
  report("parted votes", 64, votes);
  relay<<<1, 96>>>();
  report("relay", 96, from_the_end);
  locked_sum<<<1, 256>>>();
  report("locked sum", 256, all_numbers);
}
