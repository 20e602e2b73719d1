// `delete` frees the memory even if the destructor throws.
#include <stdio.h>
struct Faulty {
  ~Faulty() noexcept(false) { throw 1; }
  static void operator delete(void *memory) { puts("freed"); ::operator delete(memory); }
};
int main() { try { delete new Faulty; } catch (int) { puts("caught"); } }
