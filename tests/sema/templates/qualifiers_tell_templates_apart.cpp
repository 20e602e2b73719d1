// Two templates whose signatures differ only in a qualifier are different templates.
#include "../test.h"

namespace narrow { template <class T> constexpr bool fits = sizeof(T) == 1; }
namespace wide { template <class T> constexpr bool fits = sizeof(T) == 4; }

template <class T, typename enable_if<narrow::fits<T>>::type = 0> int which(T) { return 1; }
template <class T, typename enable_if<wide::fits<T>>::type = 0> int which(T) { return 2; }

int main() {
  SHOW(which('a'));
  SHOW(which(1));
}
