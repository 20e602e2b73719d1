// In a __device__ function, even an unevaluated call chooses the exact __device__ overload.
#include <stdlib.h>

#include "../test.h"

struct Number { __device__ operator int() const { return 2; } };
__device__ Number abs(Number) { return {}; }

__device__ void check() { static_assert(same<decltype(abs(Number())), Number>); }

int main() { puts("accepted"); }
