// A class may declare only the sized operator delete, which gets the size of the dynamic type.
#include <stdio.h>

struct Base {
  virtual ~Base() {}
  static void operator delete(void *memory, size_t size) {
    printf("%zu\n", size);
    ::operator delete(memory);
  }
};
struct Derived : Base { long more[3]; };

int main() {
  Base *object = new Derived;
  delete object;
}
