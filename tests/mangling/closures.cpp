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

inline auto of_variable = [] { return [] { return 1; }(); };
template <class T> auto of_template = [](T) { return 2; };
namespace space { inline int sum = [] { return 3; }() + [] { return 4; }(); }

struct Defaults {
  int field = [this] { return this != nullptr; }();
  static inline auto shared = [] { return 5; };
  Defaults() {}
  Defaults(int) {}
  int method(int first = [] { return 6; }(), int second = [] { return 7; }()) { return first + second; }
};

int outside_functions() {
  use(of_variable), use(of_template<long>), use(Defaults::shared);
  return of_variable() + of_template<int>(1) + Defaults::shared() + Defaults().method() + Defaults(1).method();
}

int main() { return lambdas(1) + in_template(1) + Class().method(); }
