// new and delete.

#include "trace.h"
#include <new>
#include <stdlib.h>

struct Counted {
  Trace trace{1};
  static void *operator new(size_t size) { return printf("new(%zu) ", size), malloc(size); }
  static void *operator new(size_t size, int tag) { return printf("new(%zu, %d) ", size, tag), malloc(size); }
  static void *operator new[](size_t size) { return printf("new[](%zu) ", size), malloc(size); }
  static void operator delete(void *memory) { printf("delete "), free(memory); }
  static void operator delete[](void *memory) { printf("delete[] "), free(memory); }
};
struct Polymorphic : Counted { virtual ~Polymorphic() {} };
struct Larger : Polymorphic { long extra[4]; };
struct Refusing { Trace trace; static void *operator new(size_t) noexcept { return nullptr; } };
struct alignas(64) Aligned { char bytes[64]; };
template <class T> void destroy(T *object) { object->~T(); }

int main() {
  int length = 3;
  int *zero = new int(), *seven = new auto(7), *some = new int[length]{1, 2}, (*grid)[2] = new int[length][2]();
  SHOW(*zero), SHOW(*seven), SHOW(some[1] + some[2]), SHOW(grid[2][1]);
  delete zero, delete seven, delete[] some, delete[] grid;

  CASE("object") delete new Trace(1);
  CASE("array") delete[] new Trace[length]{1, 2};
  CASE("empty array") delete[] new Trace[length - 3];
  CASE("null") delete (Trace *)nullptr, delete[] (Trace *)nullptr;
  CASE("own operators") delete new Counted, delete new (5) Counted, delete[] new Counted[2];
  CASE("global operators") ::delete ::new Counted;
  CASE("virtual") delete static_cast<Polymorphic *>(new Larger);
  CASE("refused") printf("%d ", new Refusing == nullptr);
  CASE("nothrow") delete new (std::nothrow) Trace(2);
  CASE("placement") { alignas(Trace) char room[sizeof(Trace)]; destroy(new (room) Trace(3)); destroy(&length); }
  CASE("over-aligned") {
    Aligned *objects[4];
    for (Aligned *&object : objects) object = new Aligned, printf("%d ", (int)((size_t)object % 64));
    for (Aligned *object : objects) delete object;
  }
}
