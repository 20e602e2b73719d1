// A typedef's alignment applies to the variables and fields that name it, and leaves its size alone.
#include <stddef.h>
#include <stdio.h>
struct Three { float x, y, z; };
typedef Three Wide __attribute__((aligned(32)));
typedef Wide Again;
using Alias = Wide;
namespace other { typedef Three Wide; }
struct Holder { char c; Wide wide; other::Wide plain; Wide *pointer; };
struct __attribute__((packed)) Packed { char c; Wide wide; };
template <int N> struct Traits { typedef char Byte __attribute__((aligned(N))); };
struct Bytes { char c; Traits<4>::Byte four; Traits<16>::Byte sixteen; };
char before;
Again global;
int main() {
  Alias local;
  printf("%zu %zu %zu %zu\n", sizeof(Wide), alignof(Wide), alignof(Alias), alignof(other::Wide));
  printf("%zu %zu %zu\n", offsetof(Holder, wide), offsetof(Holder, plain), offsetof(Holder, pointer));
  printf("%zu %zu %zu\n", sizeof(Packed), offsetof(Bytes, four), offsetof(Bytes, sixteen));
  printf("%zu %zu\n", (size_t)&global % 32, (size_t)&local % 32);
}
