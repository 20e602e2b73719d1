// A kernel rounds to nearest, keeps subnormal numbers and raises no exception, whatever the host has asked for.
#include "compare.cuh"

#include <fenv.h>

int main() {
    FUNCTION(quotient, x / y);
    FUNCTION(rounded, rintf(x));
    fesetround(FE_DOWNWARD);
    EXPECT(quotient, 1.0f, 3.0f, 0x1.555556p-2f);
    EXPECT(rounded, 3.5f, 0.0f, 4.0f);
    compare(__LINE__, fegetround(), FE_DOWNWARD);

    // What a library that was built with -ffast-math does when it is loaded.
    const unsigned FLUSH_TO_ZERO = 0x8040;
    fenv_t modes;
    fegetenv(&modes);
    modes.__mxcsr |= FLUSH_TO_ZERO;
    fesetenv(&modes);
    EXPECT(quotient, 0x1p-140f, 2.0f, 0x1p-141f);

    feenableexcept(FE_DIVBYZERO);
    EXPECT(quotient, 1.0f, 0.0f, INFINITY);
    compare(__LINE__, fetestexcept(FE_DIVBYZERO), 0);
    return finish();
}
