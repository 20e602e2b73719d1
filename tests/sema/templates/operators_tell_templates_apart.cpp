// Each operator makes a different dependent expression.
#include "../test.h"

struct Up { int operator++(); };
struct Down { int operator--(); };
struct After { int operator++(int); };
struct Plus { int operator+(); };
struct FromText { FromText(const char *); };

template <class T> auto which(T value) -> decltype(++value) { return 1; }
template <class T> auto which(T value) -> decltype(--value) { return 2; }
template <class T> auto which(T value) -> decltype(value++) { return 3; }
template <class T> auto which(T value) -> decltype(+value) { return 4; }

template <class T> auto made() -> decltype(new T(), 0) { return 1; }
template <class T> auto made() -> decltype(new T(""), 0) { return 2; }

int main() {
  printf("%d %d %d %d\n", which(Up{}), which(Down{}), which(After{}), which(Plus{}));
  printf("%d %d\n", made<int>(), made<FromText>());
}
