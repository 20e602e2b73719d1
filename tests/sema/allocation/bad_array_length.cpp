// A length that is negative, too large or too small for the initialisers throws.
#include <initializer_list>
#include <new>
#include <stdio.h>
int main() {
  for (long length : {-1L, 1L << 62, 1L, 2L}) try {
    delete[] new int[length]{1, 2};
    puts("allocated");
  } catch (const std::bad_array_new_length &) { puts("bad length"); }
}
