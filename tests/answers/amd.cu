// The answers are those of `v_lshlrev`, `v_ashrrev` and `v_cvt` in AMD's manuals.
#include "compare.cuh"

#include <climits>

int main() {
    FUNCTION(left, x << y);
    EXPECT(left, 1u, 32u, 1);
    EXPECT(left, 1l, 67l, 8);
    FUNCTION(right, x >> y);
    EXPECT(right, -8, 33, -4);

    FUNCTION(to_int, (int)x);
    EXPECT(to_int, 3e9f, 0.0f, INT_MAX);
    EXPECT(to_int, double(NAN), 0.0, 0);
    return finish();
}
