// T() clears the object first unless its default constructor is user-provided.
#include <new>
#include <string.h>

#include "../test.h"

struct Part { Part() {} };
struct Implicit { int value; Part part; };
struct Defaulted { int value; Part part; Defaulted() = default; };
struct Nested { Implicit inner[2]; Nested() : inner() {} };

template <class T> T *on_dirty_memory() {
  alignas(T) static char room[sizeof(T)];
  memset(room, 0x55, sizeof room);
  return new (room) T();
}

int main() {
  SHOW(on_dirty_memory<Implicit>()->value);
  SHOW(on_dirty_memory<Defaulted>()->value);
  SHOW(on_dirty_memory<Nested>()->inner[1].value);
}
