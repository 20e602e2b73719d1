// In C++20 a class with any declared constructor is not an aggregate.
// FLAGS: -std=c++20
#include "../test.h"

struct Plain { int value; };
struct Defaulted { Defaulted() = default; int value; };
template <class T> concept TakesBraces = requires { T{1}; };

int main() {
  printf("%d %d\n", __is_aggregate(Plain), __is_aggregate(Defaulted));
  printf("%d %d\n", TakesBraces<Plain>, TakesBraces<Defaulted>);
}
