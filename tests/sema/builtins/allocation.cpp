// JUDGE: clang
// These call the global operators, which a program may replace.
#include <stdio.h>
#include <stdlib.h>

void *operator new(size_t size) { return printf("new %zu\n", size), malloc(size); }
void operator delete(void *memory) noexcept { puts("delete"), free(memory); }

int main() {
  void *volatile memory = __builtin_operator_new(24);
  __builtin_operator_delete(memory);
}
