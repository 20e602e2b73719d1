// A lambda in a method's body sees the whole class, in its parameters too.
struct Outer {
  int run() { return [](Later later, auto more) { return later.value + more; }({1}, -1) + [](Later l) { return l.value; }({0}); }
  struct Later { int value; };
};

int main() { return Outer().run(); }
