// A destructor that throws does not spare the rest of its array.
// JUDGE: clang
#include "../test.h"
int made;
struct Part {
  int id = made++;
  ~Part() noexcept(false) {
    printf("~%d ", id);
    if (id == 2) throw id;
  }
};
struct Holder { Part parts[4]; };
void attempt(void (*action)()) {
  made = 0;
  try { action(); } catch (int) { puts("caught"); }
}
int main() {
  attempt([] { Part parts[4]; });
  attempt([] { Part parts[2][2]; });
  attempt([] { Holder holder; });
  attempt([] { delete[] new Part[4]; });
}
