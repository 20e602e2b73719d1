// Parameters that the x86-64 convention treats in different ways, in stubs and in launches.
#include "runtime.h"

struct Empty {};
struct Pair { int first, second; };
struct Mixed { float weight; int index; double total; };
struct Floats { float x, y, z; };
struct Large { long values[5]; };
struct alignas(32) Aligned { char byte; };
struct Flags { unsigned ready : 1, count : 11; };
union Either { float real; int whole; };
enum class Mode : unsigned char { fast, exact };

struct Counted {
  int copies;
  __host__ __device__ Counted(const Counted &other);
};

__global__ void none() {}
__global__ void scalars(bool, char, unsigned short, long, float, double, Mode) {}
__global__ void pointers(const float *__restrict__ input, void (*callback)(int), Pair &pair) {}
__global__ void small(Empty, Pair, Mixed, Floats, Flags, Either) {}
__global__ void in_memory(Large, Aligned, Counted) {}
__global__ void out_of_registers(long, long, long, long, long, Mixed, Pair, Pair) {}

void launch(Pair pair, Mixed mixed, Large large, Aligned aligned, Counted &counted) {
  small<<<1, 1>>>({}, pair, mixed, {}, {}, {});
  in_memory<<<1, 1>>>(large, aligned, counted);
}
