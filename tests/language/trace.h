// A class that reports each event of its life, and a way to show an expression with its value.

#include <stdio.h>

struct Trace {
  int id;
  Trace(int id = 0) : id(id) { printf("+%d ", id); }
  Trace(const Trace &other) : id(other.id + 100) { printf("copy%d ", id); }
  Trace(Trace &&other) noexcept : id(other.id) {
    printf("move%d ", id);
    other.id = -id;
  }
  Trace &operator=(const Trace &other) {
    printf("%d=%d ", id, other.id);
    id = other.id + 100;
    return *this;
  }
  Trace &operator=(Trace &&other) noexcept {
    printf("%d=move%d ", id, other.id);
    id = other.id;
    other.id = -id;
    return *this;
  }
  ~Trace() { printf("~%d ", id); }
};

template <class T> T &&moved(T &value) { return static_cast<T &&>(value); }

#define CASE(name) printf("\n%s: ", name);
#define SHOW(...) printf("%s = %ld\n", #__VA_ARGS__, (long)(__VA_ARGS__))
