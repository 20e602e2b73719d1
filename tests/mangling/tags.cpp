// ABI tags, written and implicit, and the abbreviations for members of std.
namespace std {
inline namespace __cxx11 __attribute__((__abi_tag__("cxx11"))) {}
template <class T> struct allocator {};
template <class T> struct char_traits {};
template <class T, class Traits = char_traits<T>> struct basic_istream { void get(); };
template <class T, class Traits = char_traits<T>> struct basic_ostream { void put(); };
template <class T, class Traits = char_traits<T>> struct basic_iostream { void both(); };
template <class T> struct vector {};
namespace __cxx11 {
template <class T, class Traits = char_traits<T>, class A = allocator<T>> struct basic_string {
  basic_string substr();
};
}
using string = basic_string<char>;
struct locale {
  __attribute__((abi_tag("cxx11"))) string name();
  struct __attribute__((abi_tag("cxx11"))) failure { virtual void what(); };
};
void locale::failure::what() {}
}
inline namespace named __attribute__((abi_tag)) { enum Color {}; }
struct __attribute__((abi_tag("z", "a"))) Tagged { Tagged self(); std::string text(); };
template <class T> struct __attribute__((abi_tag("t"))) Box { T open(); };

std::string plain() { return {}; }
std::string shown(const std::string &) { return {}; }
std::vector<std::string> *nested() { return {}; }
Color color() { return {}; }
Tagged two() { return {}; }
__attribute__((abi_tag("m"))) Tagged three(int) { return {}; }
auto deduced() { return Tagged(); }
Tagged Tagged::self() { return {}; }
std::string Tagged::text() { return {}; }
std::string (*function_pointer)();
std::string global;
namespace inner { std::string member; }
__attribute__((abi_tag("v"))) int number;
extern "C" { std::string in_c; }
struct Holder {
  static std::string kept;
  operator std::string();
  __attribute__((abi_tag("c"))) Holder();
};
std::string Holder::kept;
Holder::operator std::string() { return {}; }
Holder::Holder() {}
template <class T> std::string instance(T) { return {}; }
template <class T> __attribute__((abi_tag("f"))) void tagged_template(T) {}
template <class T> std::string variable;
inline void *local() { static std::string text; return &text; }
inline std::string local_of_tagged() { static int count; count++; return {}; }

inline void closure() { [] { return std::string(); }(); }

void use(std::basic_istream<char> &in, std::basic_ostream<char> &out, std::basic_iostream<char> &both,
         std::allocator<int> *, std::basic_ostream<wchar_t> &wide) {
  in.get(), out.put(), both.both(), wide.put();
  std::locale().name().substr();
  instance(1), tagged_template(1), local(), local_of_tagged(), closure();
  Box<std::string>().open();
  global.substr(), variable<int>.substr();
}
