// Lambdas, in functions that several units may define.

template <class T> void use(T) {}

inline int lambdas(int x) {
  auto first = [] { return 1; };
  auto second = [x] { return x; };
  auto with_parameters = [](int, const char *) mutable { return 2; };
  auto generic = [](auto value, auto *) { return value; };
  auto nested = [] {
    static int calls;
    return [] { return ++calls; }();
  };
  int (*pointer)() = first;
  use(first), use(second), use(generic);
  return pointer() + second() + with_parameters(1, "") + generic(1, &x) + nested();
}

template <class T> T in_template(T x) {
  return [&](T y) { return x + y; }(x);
}

struct Class {
  int method() const {
    return [this] { return this != nullptr; }();
  }
};

int main() { return lambdas(1) + in_template(1) + Class().method(); }
