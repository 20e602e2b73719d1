// Parameter types, and the substitutions that compress them.

struct S {
  int field;
  struct Inner {};
  enum Kind { First };
};
union U {};
enum class Scoped : char {};
typedef struct { int x; } Typedef;
typedef enum { Only } TypedefEnum;

void integers(bool, char, signed char, unsigned char, short, unsigned short, int, unsigned, long, unsigned long,
              long long, unsigned long long, __int128, unsigned __int128, wchar_t, char16_t, char32_t) {}
void floats(_Float16 *, __bf16 *, float, double, long double) {}
void bit_integers(_BitInt(40), unsigned _BitInt(7), _BitInt(40)) {}
void null_pointers(decltype(nullptr), decltype(nullptr)) {}
void variadic(const char *, ...) {}
void only_variadic(...) {}
void argument_lists(__builtin_va_list, __builtin_va_list *) {}
void top_level_qualifiers(const int, float *__restrict, int *const volatile) {}
void qualifiers(const int *, const volatile int *, int *__restrict const *, const int &, const int &&) {}
void arrays(int[], int (*)[3], const int (*)[3], const int (&)[3][4], const int *, int (*)[]) {}
void functions(void(), int (*)(int), int (&)(int), int (*(*)(int))(int), void (*)(int, ...)) {}
void members(int S::*, int S::*, const int S::*) {}
void tags(S, S::Inner, S::Kind, U, Scoped, Typedef, TypedefEnum, S *, const S &, S::Inner *) {}

template <int> struct N {};
void more_than_36_substitutions(N<0> *, N<1> *, N<2> *, N<3> *, N<4> *, N<5> *, N<6> *, N<7> *, N<8> *, N<9> *,
                                N<10> *, N<11> *, N<12> *, N<13> *, N<14> *, N<15> *, N<16> *, N<17> *, N<18> *,
                                N<19> *, N<5>, N<17> *, N<18>, N<19> *) {}

namespace std {
template <class> struct allocator {};
template <class> struct char_traits {};
template <class, class, class> struct basic_string {
  void clear() {}
};
template <class, class> struct basic_istream {};
template <class, class> struct basic_ostream {};
template <class, class> struct basic_iostream {};
typedef basic_string<char, char_traits<char>, allocator<char>> string;

int variable;
void function() {}
template <class T> void generic(T) {}
struct Class {
  void method(Class) {}
};
inline namespace version {
struct Versioned {};
void versioned(Versioned, Class) {}
} // namespace version
} // namespace std

void abbreviations(std::allocator<int>, std::allocator<int>, std::string, const std::string &,
                   std::basic_string<int, int, int>, std::basic_istream<char, std::char_traits<char>>,
                   std::basic_ostream<char, std::char_traits<char>>, std::basic_iostream<char, std::char_traits<char>>,
                   std::basic_ostream<int, std::char_traits<int>>) {
  std::generic(1);
  std::Class().method({});
  std::string().clear();
}

namespace outer::std {
void not_the_library(::std::Class) {}
} // namespace outer::std
