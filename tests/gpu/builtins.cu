// The built-ins that library code reaches in a kernel give what they give on the host.
#include <stdio.h>

enum { count = 28 };

__host__ __device__ void compute(int *out, const char *text, float real, unsigned number, int order) {
  int sum, object = 5, expected = 5;
  unsigned long product;
  *out++ = __builtin_sqrtf(real) + __builtin_floor(real) + __builtin_fabsf(-real);
  *out++ = __builtin_isnan(real) + 2 * __builtin_isinf(real / 0) + 4 * __builtin_isnormal(real);
  *out++ = __builtin_fpclassify(0, 1, 2, 3, 4, real - real) + 8 * !!__builtin_signbit(-real);
  *out++ = __builtin_isless(real, 9.0) + 2 * __builtin_isunordered(real, __builtin_nanf(""));
  *out++ = __builtin_clz(number) + 100 * __builtin_ffs(number);
  *out++ = __builtin_clrsb(number) + 100 * __builtin_parity(number);
  *out++ = __builtin_rotateright32(number, 5);
  *out++ = __builtin_ctzg(number - number, 77);
  *out++ = __builtin_abs(-int(number));
  *out++ = __builtin_add_overflow(int(number), 0x7fffffff, &sum);
  *out++ = sum;
  *out++ = __builtin_mul_overflow(1ul * number << 40, 1ul * number << 20, &product);
  *out++ = __builtin_sub_overflow(0u, number, &sum);
  *out++ = sum;
  *out++ = __builtin_mul_overflow(int(number), 1 << 26, &sum) + 2 * __builtin_ssub_overflow(-2, number, &sum);
  *out++ = __builtin_sub_overflow(product, 1ul, &product) + 2 * __builtin_add_overflow(product, 1ul, &product);
  *out++ = __builtin_strlen(text);
  *out++ = __builtin_strcmp(text, text + 1) > 0;
  *out++ = __builtin_memcmp(text + 2, text + 3, 1);
  *out++ = __builtin_char_memchr(text, 'l', 5) - text;
  *out++ = !__builtin_memchr(text, 'o', 4);
  *out++ = __builtin_is_constant_evaluated();

  int *shared = out++;
  __atomic_store_n(shared, object, order);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  *out++ = __atomic_compare_exchange_n(shared, &expected, 8, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
  *out++ = __atomic_add_fetch(shared, 3, order);
  *out++ = __atomic_exchange_n(shared, 4, __ATOMIC_SEQ_CST);
  __atomic_thread_fence(order);
  *out++ = __sync_fetch_and_or(shared, 3);
  *out++ = __atomic_load_n(shared, __ATOMIC_ACQUIRE);
}

__global__ void kernel(int *out, const char *text, float real, unsigned number, int order) {
  compute(out, text, real, number, order);
}

int main() {
  int *results, device[count], host[count];
  char *text;
  cudaMalloc(&results, sizeof device);
  cudaMalloc(&text, 6);
  cudaMemcpy(text, "hello", 6, cudaMemcpyHostToDevice);
  kernel<<<1, 1>>>(results, text, 6.25f, 40, __ATOMIC_SEQ_CST);
  cudaMemcpy(device, results, sizeof device, cudaMemcpyDeviceToHost);
  compute(host, "hello", 6.25f, 40, __ATOMIC_SEQ_CST);
  cudaFree(results);
  cudaFree(text);
  int same = 0;
  for (int i = 0; i < count; i++)
    device[i] == host[i] ? same++ : printf("%d: %d on the device, %d on the host\n", i, device[i], host[i]);
  printf("%d agree\n", same);
}
