// A new-expression's allocation may be left out, but not a call of ::operator new that is written as one.
// FLAGS: -O2
#include <cstdio>
#include <cstdlib>
#include <new>

static int calls;

__attribute__((noinline)) void *operator new(std::size_t size) { return ++calls, std::malloc(size); }
__attribute__((noinline)) void operator delete(void *memory) noexcept { ++calls, std::free(memory); }

int main() {
  ::operator delete(::operator new(8));
  std::printf("%d\n", calls);
}
