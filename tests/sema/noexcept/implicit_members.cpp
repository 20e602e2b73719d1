// An implicit member is noexcept when everything that it calls is.
#include "../test.h"

struct Safe { Safe() noexcept; Safe(const Safe &) noexcept; Safe &operator=(const Safe &) noexcept; };
struct Risky { Risky(); Risky(const Risky &); Risky(Risky &&) noexcept; Risky &operator=(const Risky &); };
int may_throw();

struct OfSafe { Safe part; };
struct OfRisky : Risky {};
struct OfInitializer { int value = may_throw(); };

template <class T> void facts() {
  printf("%d %d %d %d\n", noexcept(T()), noexcept(T(declval<const T &>())), noexcept(T(declval<T>())),
         noexcept(declval<T &>() = declval<const T &>()));
}

int main() {
  facts<OfSafe>();
  facts<OfRisky>();
  facts<OfInitializer>();
}
