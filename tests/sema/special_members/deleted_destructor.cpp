// A part whose destructor is deleted or private deletes the implicit destructor, and the constructors too.
#include "../test.h"

struct Immortal { ~Immortal() = delete; };
class Private { ~Private(); };
struct Protected { protected: ~Protected(); };

struct A { Immortal member; };
struct B : Private {};
struct C : Protected {};
struct D { Protected member; };

template <class T, class = decltype(declval<T &>().~T())> bool destructible(int) { return true; }
template <class T> bool destructible(...) { return false; }

int main() {
  printf("%d %d %d %d\n", destructible<A>(0), destructible<B>(0), destructible<C>(0), destructible<D>(0));
  printf("%d %d\n", __is_constructible(A), __is_constructible(C));
}
