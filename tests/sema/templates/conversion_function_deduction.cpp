// A conversion template deduces from the type that is wanted.
#include "../test.h"

struct Any {
  template <class T> operator T() const { return sizeof(T); }
  template <class T> operator T *() const { return say("pointer", nullptr); }
};
struct Referring {
  template <class T> operator T &() const {
    static T value = sizeof(T);
    return value;
  }
};

int main() {
  long number = Any();
  const char *text = Any();
  short &reference = Referring();
  printf("%ld %d %d\n", number, text == nullptr, reference);
}
