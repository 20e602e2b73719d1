// Values of classes and floats are mangled as other compilers mangle them.
// JUDGE: clang
// FLAGS: -std=c++20
#include <typeinfo>

#include "../test.h"

struct Size { int width, height; };
struct Nested { Size size; char tag; };
template <auto Value> struct Constant {};

int main() {
  puts(typeid(Constant<Size{2, 3}>).name());
  puts(typeid(Constant<Size{2, 0}>).name());
  puts(typeid(Constant<Nested{{1, 2}, 'a'}>).name());
  puts(typeid(Constant<1.5f>).name());
  puts(typeid(Constant<-2.0>).name());
}
