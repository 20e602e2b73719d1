// On the CPU device, signed arithmetic wraps around, as generators of random numbers often assume.
#include "compare.cuh"

#include <climits>

int main() {
    FUNCTION(wraps, x + 1 < x);
    EXPECT(wraps, INT_MAX, 0, true);
    FUNCTION(doubled_and_halved, x * 2 / 2);
    EXPECT(doubled_and_halved, INT_MAX, 0, -1);
    return finish();
}
