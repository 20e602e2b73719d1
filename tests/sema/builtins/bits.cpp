// JUDGE: clang
// Each bit operation gives the same in a constant expression as at run time.
#include <stdio.h>

template <class T> T opaque(T value) {
  volatile T copy = value;
  return copy;
}

#define SHOW(name, first, ...)                                                       \
  {                                                                                  \
    constexpr auto folded = __builtin_##name(first, ##__VA_ARGS__);                  \
    auto computed = __builtin_##name(opaque(first), ##__VA_ARGS__);                  \
    printf(#name " %zu %llx %llx\n", sizeof folded, folded + 0ULL, computed + 0ULL); \
  }

int main() {
  SHOW(clz, 5u) SHOW(clzl, 5ul) SHOW(clzll, ~0ull) SHOW(clzs, 5) SHOW(ctz, 40u) SHOW(ctzll, 1ull << 63)
  SHOW(ffs, 0) SHOW(ffs, -8) SHOW(ffsll, 1ll << 40)
  SHOW(clrsb, 0) SHOW(clrsb, -1) SHOW(clrsb, -256) SHOW(clrsbl, 255l) SHOW(clrsbll, -0x7fffffffffffffffll - 1)
  SHOW(parity, 7u) SHOW(parityll, 3ull << 40) SHOW(popcount, 0xf0f0u) SHOW(popcountl, ~0ul)
  SHOW(bswap16, 0x1234) SHOW(bswap32, 0x12345678u) SHOW(bswap64, 0x1122334455667788ul)
  SHOW(bitreverse8, 3) SHOW(bitreverse16, 3) SHOW(bitreverse32, 3) SHOW(bitreverse64, 3)
  SHOW(rotateleft8, 0x81, 1) SHOW(rotateleft16, 0x8001, 0) SHOW(rotateleft32, 0x80000001u, 36)
  SHOW(rotateright8, 0x81, 9) SHOW(rotateright32, 0x80000001u, 0) SHOW(rotateright64, 0x8001ul, 4)
  SHOW(clzg, (unsigned char)1) SHOW(clzg, 0u, 77) SHOW(clzg, (unsigned __int128)1, 77)
  SHOW(ctzg, (unsigned short)0, -1) SHOW(ctzg, (unsigned __int128)1 << 100) SHOW(popcountg, ~(unsigned __int128)0)
  printf("%d %ld %lld\n", __builtin_abs(opaque(-3)), __builtin_labs(opaque(4l)), __builtin_llabs(opaque(-5ll)));
}
