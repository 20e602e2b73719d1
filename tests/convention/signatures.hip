// A function and a kernel for each shape of value that some target passes in a way of its own.
#if defined(__HIP__) || defined(__CUDA__)
#define DEVICE __attribute__((device))
#define KERNEL(Type) extern "C" __attribute__((global)) void kernel_##Type(Type value) { pass_##Type(value); }
#else
#define DEVICE
#define KERNEL(Type)
#endif

#define PASS(Type)                                                                                       \
  extern "C" DEVICE Type pass_##Type(Type value) { return value; }                                       \
  extern "C" DEVICE void fill_##Type(Type, Type, Type, int, Type, double, Type, Type, Type, Type, Type) {} \
  KERNEL(Type)
#define RECORD(key, Name, ...) key Name {__VA_ARGS__}; PASS(Name)

typedef int *Pointer;
PASS(bool) PASS(char) PASS(short) PASS(float) PASS(Pointer) PASS(__int128)

RECORD(struct, Empty)
RECORD(struct, HoldsEmpty, Empty empty;)
RECORD(struct, Flag, bool set;)
RECORD(struct, ThreeBytes, char bytes[3];)
RECORD(struct, ElevenBytes, char bytes[11];)
RECORD(struct, Dimensions, unsigned x, y, z;)
RECORD(struct, TwoFloats, float x, y;)
RECORD(struct, ThreeFloats, float x, y, z;)
RECORD(struct, Nested, TwoFloats plane; double depth;)
RECORD(struct, WrappedFloat, float only[1];)
RECORD(struct, WrappedPointer, int *only;)
RECORD(struct, Slice, int *start; int length;)
RECORD(struct, Mixed, float ratio; int count; double sum;)
RECORD(struct, Tagged, char tag; double value;)
RECORD(struct, Sixteen, int items[16];)
RECORD(struct, Large, double items[9];)
RECORD(struct, WideInteger, __int128 value;)
RECORD(struct alignas(16), Aligned, int low, high;)
RECORD(struct __attribute__((packed)), Misaligned, char tag; int value;)
RECORD(union, Either, double real; char tag;)
RECORD(union, Floats, float one; float two[2];)

// GPUs have no `long double` of their own, and their rules for bit-fields depend on the declared types.
#if !defined(__HIP__) && !defined(__CUDA__)
typedef long double Extended;
PASS(Extended)
RECORD(struct, WrappedExtended, long double value;)
RECORD(union, ExtendedOrInteger, long double real; int whole;)
RECORD(struct, Bits, int low : 3, high : 4;)
RECORD(struct, BitsAfterReal, double real; short bits : 6;)
RECORD(struct __attribute__((packed)), PackedBits, char tag; int bits : 20;)
#endif
