// A destroying `operator delete` is called in place of the destructor, but not when a constructor throws.
// JUDGE: clang
// FLAGS: -std=c++20
#include <cstdio>
#include <new>
static_assert(__cpp_impl_destroying_delete && __cpp_lib_destroying_delete);
struct Base {
  int value = 7;
  ~Base() { puts("~Base"); }
  void operator delete(Base *base, std::destroying_delete_t, std::size_t size) { printf("%d %zu\n", base->value, size); }
  void operator delete(void *memory) { puts("plain"); ::operator delete(memory); }
};
struct Padding { long bytes[2] = {}; };
struct Second : Padding, Base {};
struct Shared : Padding, virtual Base {};
struct Failing : Base { Failing() { throw 1; } };
struct Interface { virtual ~Interface() {} };
struct Dynamic : Interface, Base {};
int main() {
  delete new Base;
  delete new Second;
  delete new Shared;
  delete static_cast<Interface *>(new Dynamic);
  ::delete new Base;
  try { new Failing; } catch (int) {}
}
