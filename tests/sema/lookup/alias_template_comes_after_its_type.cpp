// An alias template's name is not in scope in its own type.
// JUDGE: clang
template <class A, class B> struct Size { static constexpr int value = sizeof(A) + sizeof(B); };

struct Holder {
  template <class T> using Size = Size<char, T>;
};

int main() { return Holder::Size<short>::value - 3; }
