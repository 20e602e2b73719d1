// Integer intrinsics, conversions and the C library in a kernel.
#include <stdio.h>

__global__ void report() {
  printf("counts %d %d %d %d %d %d\n", __popcll(~0ull), __clz(0), __clzll(1), __ffs(0), __ffs(40), __ffsll(1LL << 40));
  printf("reversed %x %llx\n", __brev(0x12345678), __brevll(3));
  printf("products %d %u %d %x\n", __mul24(0xffffff, 5), __umul24(0x1000003, 5), __mulhi(-2, 3), __umulhi(~0u, ~0u));
  printf("wide %llx %lld\n", __umul64hi(0xfedcba9876543210, 0x89abcdef01234567), __mul64hi(-(1LL << 62), 12));
  printf("averages %d %d %u %u\n", __hadd(INT_MAX, INT_MAX), __rhadd(-4, 1), __uhadd(~0u, 1), __sad(-3, 4, 10));
  printf("joined %x %x %x %x\n", __funnelshift_l(0xaabbccdd, 0x11223344, 8), __funnelshift_r(0xaabbccdd, 0x11223344, 40),
         __funnelshift_rc(0xaabbccdd, 0x11223344, 40), __byte_perm(0x33221100, 0x77665544, 0x7025));
  printf("bits %x %g %x %g\n", __float_as_int(1), __int_as_float(0x40490000), __double2hiint(-2),
         __hiloint2double(0x3ff80000, 0));
  printf("rounded %d %d %d %d\n", __float2int_rn(2.5f), __float2int_rz(-2.7f), __float2int_ru(2.1f), __double2int_rd(-2.1));
  printf("saturated %d %d %u %d %lld %g\n", __float2int_rn(1e20f), __float2int_rz(-1e20f), __float2uint_rn(-3),
         __float2int_rn(NAN), __double2ll_rn(1e30), __saturatef(1.5f));

  char *text = (char *)malloc(8);
  memset(text, '-', 7);
  memcpy(text + 5, "ok", 3);
  assert(__ldg(text) == '-');
  printf("library %s %d\n", text, malloc(1 << 30) == NULL);
  free(text);
}

int main() {
  report<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
