// Prints each SIMD function's result for operands that lie at the edges of their lanes. The results in simd.out are
// also those of the PTX that nvcc 13.2 writes for these calls.
#include <stdio.h>

#define SHOW(call) printf("%08x %s\n", call, #call);
#define UNARY(name) SHOW(name##2(a)) SHOW(name##4(a))
#define BINARY(name) SHOW(name##2(a, b)) SHOW(name##4(a, b))
#define EACH_SIGN(name) BINARY(name##s) BINARY(name##u)
#define RELATIONS(name) \
  BINARY(name##eq) BINARY(name##ne) EACH_SIGN(name##lt) EACH_SIGN(name##le) EACH_SIGN(name##gt) EACH_SIGN(name##ge)
#define DOT(name) SHOW(name(a, b, c)) SHOW(name(int(a), int(b), int(c)))
#define THREE(name)                                                                                           \
  SHOW(name##_s32(a, b, c)) SHOW(name##_u32(a, b, c)) SHOW(name##_s16x2(a, b, c)) SHOW(name##_u16x2(a, b, c)) \
  SHOW(name##_s32_relu(a, b, c)) SHOW(name##_s16x2_relu(a, b, c))
#define CHOICE(name, ...) x = y = false; printf("%08x ", name(a, b, __VA_ARGS__)); printf("%d %d " #name "\n", x, y);
#define DPX(extreme)                                                              \
  THREE(__vi##extreme##3) THREE(__viadd##extreme)                                 \
  SHOW(__vi##extreme##_s32_relu(a, b)) SHOW(__vi##extreme##_s16x2_relu(a, b))     \
  CHOICE(__vib##extreme##_s32, &x) CHOICE(__vib##extreme##_s16x2, &x, &y)         \
  CHOICE(__vib##extreme##_u32, &x) CHOICE(__vib##extreme##_u16x2, &x, &y)

__global__ void all(unsigned a, unsigned b, unsigned c) {
  bool x, y;
  printf("a = %08x, b = %08x, c = %08x\n", a, b, c);
  UNARY(__vabs) UNARY(__vabsss) UNARY(__vneg) UNARY(__vnegss)
  BINARY(__vadd) BINARY(__vaddss) BINARY(__vaddus) BINARY(__vsub) BINARY(__vsubss) BINARY(__vsubus) BINARY(__vhaddu)
  EACH_SIGN(__vabsdiff) EACH_SIGN(__vsad) EACH_SIGN(__vavg) EACH_SIGN(__vmin) EACH_SIGN(__vmax)
  RELATIONS(__vset) RELATIONS(__vcmp)
  DOT(__dp4a) DOT(__dp2a_lo) DOT(__dp2a_hi)
  DPX(min) DPX(max)
}

int main() {
  const unsigned operands[][3] = {
      {0x80007fff, 0x80010001, 0x00058000}, {0x7f80ff01, 0x01ff0180, 0xfffffff0},
      {0x1234fffe, 0x1234fffd, 0x7fffffff}, {0xfffd7f03, 0x7fff80fa, 0x80000001},
  };
  for (const auto &three : operands) all<<<1, 1>>>(three[0], three[1], three[2]);
  cudaDeviceSynchronize();
}
