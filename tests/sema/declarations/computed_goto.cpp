// A computed goto may stay within the scope of initialised variables, in a constructor too.
#include <cstdio>

struct Counter {
  int steps = 1;

  explicit Counter(int limit) {
    void *targets[] = {&&again, &&done};
    int &count = steps;
  again:
    count *= 3;
    goto *targets[count > limit];
  done:;
  }
};

int main() { std::printf("%d\n", Counter(50).steps); }
