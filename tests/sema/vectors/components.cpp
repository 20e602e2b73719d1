// An extended vector has named components, and a scalar converts to it.
// JUDGE: clang
#include <cstdio>

template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));
typedef float float2 __attribute__((ext_vector_type(2)));
typedef float float3 __attribute__((ext_vector_type(3)));
using float4 = Vector<float, 4>;

float4 halves = 0.5f;

void show(float4 v) { std::printf("%g %g %g %g\n", v.x, v.g, v.s2, v[3]); }

int main() {
  float4 v = {1, 2, 3, 4};
  float3 three = v.zyx * 2;
  float2 two = three.lo + v.odd;
  show(v.wwxy + halves);
  show(float4{two.y, three.z, 9});
  v.zx = two;
  v.hi += 10;
  v.lo.y = -1;
  v.even.yx *= two;
  show(v);
  show((float4)two.x);
  std::printf("%zu %zu\n", sizeof three, alignof(float3));
}
