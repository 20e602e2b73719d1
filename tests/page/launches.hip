// launches.js names this file's lines by number.
__global__ void fill(int *values) {
  values[threadIdx.x] = 1;
}
__global__ void twice(int *values) { values[threadIdx.x] *= 2; }

void (*table[])(int *) = {
    fill,
    twice,
};

int main(int count, char **) {
  int *values;
  hipMalloc(&values, 16);
  table[count]<<<1, 4>>>(values);
  void *arguments[] = {&values};
  hipLaunchKernel((const void *)twice, 1, 4, arguments, 0, 0);
}
