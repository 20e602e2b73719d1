// If the copy that a handler makes throws, the program ends. The handler's own statements may throw.
#include <cstdio>
#include <cstdlib>
#include <exception>
struct Error {
  bool is_copyable;
  Error(bool is_copyable) : is_copyable(is_copyable) {}
  Error(const Error &other) : is_copyable(true) { if (!other.is_copyable) throw 1; }
  ~Error() {}
};
void attempt(bool is_copyable) {
  try {
    try { throw Error(is_copyable); } catch (Error copy) { throw 2; }
  } catch (int code) { printf("caught %d\n", code); }
}
int main() {
  std::set_terminate([] { puts("terminate"); exit(0); });
  attempt(true);
  attempt(false);
}
