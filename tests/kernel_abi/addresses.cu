// Each function or variable mentions a kernel in one way, and so refers to its handle or to its stub.
#include "runtime.h"

using Kernel = void (*)(int);
__global__ void first(int) {}
__global__ void second(int) {}
template <class T> __global__ void generic(T) {}
struct Holder { static __global__ void member(int) {} };
void consume(const void *);

Kernel table[] = {first, &second, generic<int>, Holder::member};
const void *erased = (const void *)first;
void (&reference)(int) = second;

void argument() { consume((const void *)first); }
bool comparison(Kernel kernel) { return kernel == &first; }
void static_local() {
  static Kernel kept = second;
  consume(&kept);
}

void by_name() { first<<<1, 1>>>(0); }
void in_parentheses() { ((first))<<<1, 1>>>(0); }
void deduced() { generic<<<1, 1>>>('c'); }
void through_object(Holder holder) { holder.member<<<1, 1>>>(0); }
void by_address() { (&first)<<<1, 1>>>(0); }
void dereferenced() { (*first)<<<1, 1>>>(0); }
void cast() { ((Kernel)first)<<<1, 1>>>(0); }
void conditional(bool which) { (which ? first : second)<<<1, 1>>>(0); }

template <void (&Named)(int)> void reference_parameter() { Named<<<1, 1>>>(0); }
template <Kernel Pointer> void pointer_parameter() { Pointer<<<1, 1>>>(0); }
template void reference_parameter<first>();
template void pointer_parameter<first>();
