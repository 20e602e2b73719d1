// A class's `operator delete` is told the size and the alignment that it asks for.
#include <new>
#include <stdio.h>
#include <stdlib.h>
struct Sized {
  int x;
  static void *operator new[](size_t size) { printf("new[] %zu\n", size); return malloc(size); }
  static void operator delete[](void *memory, size_t size) { printf("delete[] %zu\n", size); free(memory); }
};
struct alignas(64) Aligned {
  virtual ~Aligned() {}
  static void *operator new(size_t size, std::align_val_t align) { return aligned_alloc((size_t)align, size); }
  static void operator delete(void *) { puts("plain"); }
  static void operator delete(void *memory, size_t size, std::align_val_t align) {
    printf("delete %zu %zu\n", size, (size_t)align);
    free(memory);
  }
};
struct Larger : Aligned { char more[100]; };
struct Faulty {
  Faulty() { throw 1; }
  static void operator delete(void *memory, size_t size) { printf("undo %zu\n", size); ::operator delete(memory); }
};
int main() {
  delete[] new Sized[3];
  delete static_cast<Aligned *>(new Larger);
  try { new Faulty; } catch (int) { puts("caught"); }
}
