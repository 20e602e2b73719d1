// With -ffp-contract=fast, a product fuses with a sum in the same expression, unless a pragma forbids it.
#include "compare.cuh"

__host__ __device__ float apart(float x, float y) {
#pragma clang fp contract(off)
    return x * x - y;
}

__host__ __device__ float after_pragmas_block(float x, float y) {
    {
#pragma STDC FP_CONTRACT OFF
    }
    return x * x - y;
}

__host__ __device__ float through_variable(float x, float y) {
    float square = x * x;
    return square - y;
}

int main() {
    // The square of `x` exceeds `y` by less than a float can hold beside 1.
    const float x = 1 + 0x1p-12f, y = 1 + 0x1p-11f, excess = 0x1p-24f;
    FUNCTION(product_first, x * x - y);
    EXPECT(product_first, x, y, excess);
    FUNCTION(product_last, y - x * x);
    EXPECT(product_last, x, y, -excess);
    FUNCTION(two_products, x * x + x * -x);
    EXPECT(two_products, x, y, excess);
    FUNCTION(forbidden, apart(x, y));
    EXPECT(forbidden, x, y, 0);
    FUNCTION(allowed_again, after_pragmas_block(x, y));
    EXPECT(allowed_again, x, y, excess);
    FUNCTION(two_statements, through_variable(x, y));
    EXPECT(two_statements, x, y, 0);
    return finish();
}
