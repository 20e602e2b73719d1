// The answers for shifts are those of `shl` and `shr` in the PTX manual.
#include "compare.cuh"

#include <climits>

int main() {
    FUNCTION(left, x << y);
    EXPECT(left, 1u, 31u, 1u << 31);
    EXPECT(left, 1u, 32u, 0);
    EXPECT(left, 1, -1, 0);
    EXPECT(left, 1l, 32l, 1l << 32);
    EXPECT(left, 1l, 64l, 0);
    EXPECT(left, 1l, (1l << 32) + 3, 8);

    FUNCTION(right, x >> y);
    EXPECT(right, ~0u, 33u, 0);
    EXPECT(right, -8, 33, -1);
    EXPECT(right, 8, 256, 0);
    EXPECT(right, LONG_MIN, 64l, -1);

    FUNCTION(quotient, x / y);
    EXPECT(quotient, -7, 2, -3);
    EXPECT(quotient, 7, -1, -7);
    EXPECT(quotient, 7, 0, -1);
    EXPECT(quotient, 7u, 0u, UINT_MAX);
    EXPECT(quotient, 7u, UINT_MAX, 0);
    EXPECT(quotient, INT_MIN, -1, INT_MIN);
    EXPECT(quotient, LONG_MIN, -1l, LONG_MIN);

    FUNCTION(remainder, x % y);
    EXPECT(remainder, -7, 2, -1);
    EXPECT(remainder, 7, 0, -1);
    EXPECT(remainder, 7ul, 0ul, ULONG_MAX);
    EXPECT(remainder, INT_MIN, -1, 0);

    // An optimiser that took a zero divisor for impossible would drop the test.
    FUNCTION(tested_late, x / y + (y == 0 ? 100 : 0));
    EXPECT(tested_late, 7, 0, 99);
    

    FUNCTION(zeros, __builtin_clz(x) + __builtin_ctz(y));
    EXPECT(zeros, 0u, 0u, 64);
    FUNCTION(of_constants, (1u << 32) - 1 + x / 0);
    EXPECT(of_constants, 0u, 0u, UINT_MAX - 1);
    return finish();
}
