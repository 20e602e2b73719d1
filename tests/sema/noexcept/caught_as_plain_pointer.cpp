// A handler for a pointer to function catches a pointer to a noexcept function, but not the reverse.
#include <stdio.h>
void safe() noexcept {}
void plain() {}
int main() {
  try { throw &safe; } catch (void (*)()) { puts("caught"); } catch (...) { puts("missed"); }
  try { throw &plain; } catch (void (*)() noexcept) { puts("caught"); } catch (...) { puts("missed"); }
}
