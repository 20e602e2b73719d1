// A constraint may stand on a parameter, after the template's head, or after the declarator.
// FLAGS: -std=c++20
#include "../test.h"

template <class T> concept Small = sizeof(T) <= 2;
template <class A, class B> concept Wider = sizeof(A) > sizeof(B);

template <Small T> int on_parameter(T) { return 1; }
template <Wider<short> T> int with_arguments(T) { return 1; }
template <Small... T> int on_pack(T...) { return 1; }
template <class T> requires Small<T> || (sizeof(T) == 8) int after_head(T) { return 1; }
template <class T> auto trailing(T value) -> int requires(sizeof value == 1) { return 1; }

int on_parameter(...) { return 0; }
int with_arguments(...) { return 0; }
int on_pack(...) { return 0; }
int after_head(...) { return 0; }
int trailing(...) { return 0; }

template <class T> void show(T value) {
  printf("%d %d %d %d %d\n", on_parameter(value), with_arguments(value), on_pack('a', value), after_head(value),
         trailing(value));
}

int main() {
  show('a');
  show(1);
  show(1L);
}
