// std::complex in device code.
// JUDGE: gcc
#include <complex>

#include "../on_device.h"

#define SHOW_COMPLEX(...) show(#__VA_ARGS__, __VA_ARGS__)

template <class T> DEVICE void show(const char *text, std::complex<T> value) {
  printf("%s = %.3f %.3f\n", text, value.real(), value.imag());
}

template <class T> DEVICE void use() {
  std::complex<T> z(0.75, 1), w(2, -1);
  SHOW_COMPLEX(z * w + z / w - T(2) * -z);
  SHOW_COMPLEX(z *= w);
  SHOW_COMPLEX(z /= w);
  SHOW_COMPLEX(std::conj(z));
  SHOW_COMPLEX(std::polar(T(2), T(0.5)));
  SHOW_COMPLEX(std::exp(z) + std::log(z) + std::log10(z));
  SHOW_COMPLEX(std::sqrt(z));
  SHOW_COMPLEX(std::pow(z, w) + std::pow(z, T(2)) + std::pow(T(2), z));
  SHOW_COMPLEX(std::sin(z) + std::cos(z) + std::tan(z));
  SHOW_COMPLEX(std::sinh(z) + std::cosh(z) + std::tanh(z));
  printf("%.3f %.3f %.3f %d\n", std::abs(z), std::arg(z), std::norm(z), z != w);
}

DEVICE void exercise() {
  use<float>();
  use<double>();
}
