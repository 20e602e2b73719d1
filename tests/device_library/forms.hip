// What HIP's 16-bit floats and vectors have beyond CUDA's, and where they differ.
#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

static_assert(sizeof(__half2_raw) == 4 && alignof(half2) == 4 && std::is_trivial<hip_bfloat16>::value, "");

__global__ void kernel(half2 *total, float *out) {
  const half2 pair = __floats2half2_rn(1, 2), other = {pair.x, half(3)};
  unsafeAtomicAdd(total, __shfl_xor(pair, 1));
  if (threadIdx.x != 0) return;

  const half2 most = __hmax2(__hfma2(pair, other, -pair), __habs2(pair - other));
  const float2 wide = __hip_bfloat162(1.5f, 2) * __hip_bfloat162(2, 4);
  hip_bfloat16 old(1.0f / 3), cut(1.0f / 3, hip_bfloat16::truncate);
  const float results[] = {
      float(most.y), float(pair != other), float(__hne(HIPRT_NAN_FP16, pair.x)), float(__hisinf(-HIPRT_INF_BF16)),
      amd_mixed_dot(pair, other, 1, false), wide.y, float(old.data), float(cut.data), ++old, float(std::isnan(old)),
      float(amd_mixed_dot(char4(1, 2, 3, 4), char4(1, 2, 3, -4), 10, false)),
      float(amd_mixed_dot(ushort2(65535, 65535), ushort2(65535, 65535), 0u, true) == ~0u),
      float(amd_mixed_dot(0x1f, 0x23, 0, false)),
  };
  for (float result : results) *out++ = result;
}

int main() {
  half2 *total;
  float *out;
  hipMallocManaged(&total, sizeof *total);
  hipMallocManaged(&out, 13 * sizeof *out);
  *total = half2(0, 0);
  kernel<<<1, 64>>>(total, out);
  hipDeviceSynchronize();
  for (int i = 0; i < 13; i++) printf("%g ", out[i]);
  printf("\n%g %g %x\n", float(total->data.y), float(half(_Float16(0.5))), __half_raw(total->x).x);

  int2 v(1, 2);
  const int2 before = v++, flipped = ~--v;
  v[1] = 1;
  printf("%d %d %d %d\n", before.y, flipped.x, v == 1, 1 != v);
}
