// Complex numbers.
#include <complex>
#include <iomanip>
#include <iostream>

using namespace std;

template <class T> void exercise(complex<T> z, complex<T> w) {
  cout << setprecision(4) << z + w << z - T(1) << T(2) * z << z * w << z / w << T(1) / z << conj(-z) << (z == w) << '\n'
       << abs(z) << ' ' << arg(z) << ' ' << norm(z) << polar(T(2), T(1)) << exp(z) << log(z) << sqrt(z) << '\n'
       << pow(z, 3) << pow(z, 0.5) << pow(z, w) << sin(z) << cos(z) << setw(24) << tanh(w) << '\n';
}

int main() {
  exercise<float>({3, 4}, {1, -2});
  exercise<double>({-1.5, 0.25}, {2, 0.5});
  cout << complex<double>(1e200, 1e200) / complex<double>(2e200, 0) << '\n';
}
