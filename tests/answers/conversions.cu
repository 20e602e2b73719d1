// The answers are those of `cvt.rzi` in the PTX manual. nvcc converts to 32 bits on the way to a narrower type.
#include "compare.cuh"

#include <climits>

template <class To> struct Convert {
    template <class From> __host__ __device__ To operator()(From x, From) const { return x; }
};

#define CONVERTS(To, from, expected) EXPECT(Convert<To>(), from, from, expected)

int main() {
    CONVERTS(int, -2.9f, -2);
    CONVERTS(int, 2147483520.0f, 2147483520);
    CONVERTS(int, 2147483648.0f, INT_MAX);
    CONVERTS(int, -3e9f, INT_MIN);
    CONVERTS(int, INFINITY, INT_MAX);
    CONVERTS(int, NAN, 0);
    CONVERTS(int, 2147483647.5, INT_MAX);
    CONVERTS(int, -2147483648.5, INT_MIN);
    CONVERTS(int, double(NAN), INT_MIN);

    CONVERTS(unsigned, -1.5f, 0);
    CONVERTS(unsigned, 3e9f, 3000000000u);
    CONVERTS(unsigned, 5e9f, UINT_MAX);
    CONVERTS(unsigned, NAN, 0);
    CONVERTS(unsigned, double(NAN), 1u << 31);

    CONVERTS(long, 1e19f, LONG_MAX);
    CONVERTS(long, -1e300, LONG_MIN);
    CONVERTS(long, NAN, LONG_MIN);
    CONVERTS(unsigned long, 1e19, 10000000000000000000ul);
    CONVERTS(unsigned long, 2e19, ULONG_MAX);
    CONVERTS(unsigned long, -1.0, 0);
    CONVERTS(unsigned long, NAN, 1ul << 63);

    CONVERTS(unsigned char, 300.0f, 44);
    CONVERTS(unsigned char, -1.0f, 0);
    CONVERTS(short, 40000.0f, -25536);
    CONVERTS(short, 1e10, -1);

    FUNCTION(of_constants, (unsigned)-1.5f + (long)(int)3e10f);
    EXPECT(of_constants, 0, 0, INT_MAX);
    return finish();
}
