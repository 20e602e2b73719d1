// What device code may use of the standard library, and `std`'s names beside HIP's own.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <array>
#include <complex>
#include <functional>
#include <iostream>
#include <limits>
#include <optional>
#include <tuple>

using namespace std;

__global__ void exercise(array<int, 3> numbers, optional<float> scale, float *out) {
  swap(numbers[0], numbers[2]);
  const auto [low, high] = make_pair(std::min(numbers[0], numbers[1]), max(numbers[1], numbers[2]));
  const tuple<int, float> both(plus<int>()(low, high), numeric_limits<float>::epsilon());
  const complex<float> z = complex<float>(3, 4) * *scale;
  *out = get<0>(both) + (get<1>(both) > 0) + abs(z);
}

int main() {
  float *out;
  hipMallocManaged(&out, sizeof *out);
  exercise<<<1, 1, 0, hipStreamDefault>>>({30, 20, 10}, 2.0f, out);
  hipDeviceSynchronize();
  cout << *out << ' ' << min(1, 2) << max(1.5f, 2.5f) << min(size_t(3), size_t(4)) << abs(-0.5) << endl;
}
