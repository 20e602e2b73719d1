// Specialisation, member templates, and templates as arguments.

#include "trace.h"

template <class T, class U = int> struct Kind { static const int value = 0; };
template <class T> struct Kind<T, T> { static const int value = 1; };
template <class T, class U> struct Kind<T *, U> { static const int value = 2; };
template <class T> struct Kind<T *, T *> { static const int value = 3; };
template <class T, int N> struct Kind<T[N]> { static const int value = N; };
template <class R, class P> struct Kind<R(P)> { static const int value = 10 * sizeof(R) + sizeof(P); };
template <class T, class C> struct Kind<T C::*> { static const int value = 5; };
template <> struct Kind<void> { static const int value = 6; };

template <class T> constexpr int rank = 0;
template <class T, int N> constexpr int rank<T[N]> = 1 + rank<T>;

template <class T> struct Outer {
  static int count;
  template <class U> struct Inner { int size(); };
  template <class U> struct Inner<U *> { int size() { return -1; } };
  template <class U> using Same = Kind<T, U>;
  template <int N> int times(T value);
  int plain() { return 1; }
  int never_instantiated() { return T::missing; }
};
template <class T> int Outer<T>::count = sizeof(T);
template <class T> template <class U> int Outer<T>::Inner<U>::size() { return sizeof(T) + sizeof(U); }
template <class T> template <int N> int Outer<T>::times(T value) { return N * value; }
template <> int Outer<char>::plain() { return 2; }
template <> int Outer<char>::count = 9;

template <class T> int disambiguated(Outer<T> outer) {
  typename Outer<T>::template Inner<T> inner;
  return outer.template times<3>(2) + inner.size();
}

template <template <class> class Container, class T> int rebound(Container<T>) { return Container<double>::count; }
template <class T> struct Derived : Outer<T> { Derived *self() { return this; } };
template <class T> int from_base(const Outer<T> &) { return sizeof(T); }
template <auto Value> int size_of_value() { return sizeof Value; }
template <int N> struct Sum { enum { value = N + Sum<N - 1>::value }; };
template <> struct Sum<0> { enum { value = 0 }; };

// Templates that only share a name with one that is visible.
struct Plain { template <class T> struct Other { static const int value = 1; }; };
struct Pinned : Plain { template <class T> struct Other { static const int value = 2; }; };
namespace used { template <class T> int weight = 3; }
using namespace used;
template <class T> int weight = 4;

// The template is no copy constructor, although it would match better.
struct Greedy {
  int way;
  template <class T> Greedy(T) : way(1) {}
  Greedy(const Greedy &) : way(2) {}
};

int main() {
  Greedy first(0), second(first);
  SHOW(Pinned::Other<int>::value), SHOW(::weight<int>), SHOW(used::weight<int>), SHOW(first.way), SHOW(second.way);
  SHOW(Kind<char>::value), SHOW(Kind<int>::value), SHOW(Kind<int *>::value), SHOW(Kind<int *, int *>::value);
  SHOW(Kind<char[7]>::value), SHOW(Kind<long(short)>::value), SHOW(Kind<int Trace::*>::value), SHOW(Kind<void>::value);
  SHOW(rank<int[1][2][3]>), SHOW(Outer<int>::Inner<char>().size()), SHOW(Outer<int>::Inner<char *>().size());
  SHOW(Outer<int>::Same<int>::value), SHOW(Outer<int>().plain()), SHOW(Outer<char>().plain()), SHOW(Outer<char>::count);
  SHOW(disambiguated(Outer<short>())), SHOW(rebound(Outer<int>())), SHOW(from_base(*Derived<long>().self()));
  SHOW(size_of_value<'a'>()), SHOW(size_of_value<1L>()), SHOW(Sum<100>::value);
}
