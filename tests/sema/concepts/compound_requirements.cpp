// A compound requirement may ask for noexcept, and constrains the type of its expression as decltype((e)) gives it.
// FLAGS: -std=c++20
#include "../test.h"

template <class A, class B> concept Same = same<A, B>;

template <class T> concept Quiet = requires(T value) { { value.get() } noexcept; };
template <class T> concept GivesInt = requires(T value) { { value.get() } -> Same<int>; };
template <class T> concept HasField = requires(T value) { { value.field } -> Same<int &>; };

struct A { int get() noexcept; int field; };
struct B { int &get(); long field; };

int main() {
  printf("%d %d %d\n", Quiet<A>, GivesInt<A>, HasField<A>);
  printf("%d %d %d\n", Quiet<B>, GivesInt<B>, HasField<B>);
}
