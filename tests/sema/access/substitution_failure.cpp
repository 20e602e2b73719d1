// What is inaccessible is a substitution failure, judged from the template and not from its caller.
#include "../test.h"

template <class T, class = typename T::type> bool has_type(int) { return true; }
template <class T> bool has_type(...) { return false; }
template <class T, class = decltype(declval<T>().run())> bool runs(int) { return true; }
template <class T> bool runs(...) { return false; }

struct Open { using type = int; void run(); };
struct Reopened : private Open { using Open::run; };
class Closed {
  using type = int;
  void run();

public:
  static bool from_inside() { return has_type<Closed>(0) || runs<Closed>(0); }
};

int main() {
  printf("%d %d\n", has_type<Open>(0), runs<Open>(0));
  printf("%d %d\n", has_type<Reopened>(0), runs<Reopened>(0));
  printf("%d\n", Closed::from_inside());
}
