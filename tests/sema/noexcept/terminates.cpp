// An exception that would leave a noexcept function ends the program.
#include <exception>
#include <stdio.h>
#include <stdlib.h>

void fail() { throw 1; }
template <class T> void guarded() noexcept(sizeof(T) == 1) { fail(); }

int main() {
  std::set_terminate([] {
    puts("terminated");
    exit(0);
  });
  try {
    guarded<int>();
  } catch (int) {
    puts("caught");
  }
  try {
    guarded<char>();
  } catch (int) {
    puts("caught");
  }
}
