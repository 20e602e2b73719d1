// std::complex, which holds a _Complex, works in constant expressions. Its literals hide GNU's.
// FLAGS: -std=c++20
#include <complex>
#include <cstdio>
#include <typeinfo>

using namespace std::complex_literals;

constexpr std::complex<double> blend(std::complex<double> z) {
  z *= 2.0 + 1i;
  z /= std::complex<float>(0, 2);
  z += 1i;
  return z;
}

static_assert(blend({2, 4}) == std::complex<double>(5, 1));

int main() {
  std::complex<double> z = 3, w(1, 2);
  z = {z.real(), 4};
  std::printf("%g %g %g\n", std::abs(z), std::pow(z, w).real(), std::sqrt(blend(z)).imag());
  std::printf("%s\n", typeid(void(_Complex double, _Complex double *, _Complex float)).name());
}
