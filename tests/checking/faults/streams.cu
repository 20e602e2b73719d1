// Work that the host, or another stream, does not wait for.
__managed__ int flag;

__global__ void produce(int *p) { p[threadIdx.x] = threadIdx.x; }
__global__ void consume(const int *p, int *out) { out[threadIdx.x] = p[threadIdx.x]; } // unordered-streams
__global__ void raise() { flag = 1; }

int main() {
  int *device, *out, *pinned;
  cudaStream_t first, second;
  cudaEvent_t done;
  cudaMalloc(&device, 32);
  cudaMalloc(&out, 32);
  cudaMallocHost(&pinned, 32);
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEventCreate(&done);

  produce<<<1, 8, 0, first>>>(device);
  cudaEventRecord(done, first);
  if (MENDED) cudaStreamWaitEvent(second, done);
  consume<<<1, 8, 0, second>>>(device, out);
  cudaMemcpyAsync(pinned, out, 32, cudaMemcpyDeviceToHost, MENDED ? second : first); // unordered-streams
  cudaStreamSynchronize(second);
  int result = pinned[0]; // missing-synchronization
  cudaDeviceSynchronize();

  cudaMemcpyAsync(device, pinned, 32, cudaMemcpyHostToDevice, first);
  cudaEventRecord(done, first);
  if (MENDED) cudaEventSynchronize(done);
  pinned[1] = result; // missing-synchronization

  raise<<<1, 1>>>();
  if (MENDED) cudaDeviceSynchronize();
  result = flag; // missing-synchronization

  cudaFree(device);
  cudaFree(out);
  cudaFreeHost(pinned);
  return result - 1;
}
