// Memory that is used, or freed, after it has been freed.
__global__ void touch(int *p) { *p = 1; } // use-after-free

int main() {
  int *p, *managed, *pinned;
  cudaMalloc(&p, 64);
  cudaMallocManaged(&managed, 64);
  cudaMallocHost(&pinned, 64);
  cudaFree(MENDED ? nullptr : p + 1); // invalid-free
  cudaFree(MENDED ? nullptr : pinned); // invalid-free
  if (!MENDED) cudaFree(p);
  if (!MENDED) cudaFree(managed);

  touch<<<1, 1>>>(p);
  *managed = 1; // use-after-free
  cudaMemset(p, 0, 64); // use-after-free
  cudaFree(p); // double-free
  if (MENDED) cudaFree(managed);
  cudaFreeHost(pinned);
}
