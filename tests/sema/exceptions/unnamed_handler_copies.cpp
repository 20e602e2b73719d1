// A handler that catches by value copies the exception, though it gives it no name.
#include "../test.h"

struct Noisy {
  Noisy() { puts("made"); }
  Noisy(const Noisy &) { puts("copied"); }
  ~Noisy() { puts("destroyed"); }
};

int main() {
  try {
    throw Noisy();
  } catch (Noisy) {
    puts("caught");
  }
}
