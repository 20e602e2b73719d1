// <variant> and <any>.
#include <any>
#include <cstdio>
#include <string>
#include <variant>

template <class... F> struct Overloaded : F... { using F::operator()...; };
template <class... F> Overloaded(F...) -> Overloaded<F...>;

using Value = std::variant<std::monostate, int, std::string>;

static_assert(std::is_trivially_copyable_v<std::variant<int, float>> && std::is_nothrow_move_constructible_v<Value>);
static_assert(std::get<float>(std::variant<int, float>(1.5f)) == 1.5f);

int main() {
  Overloaded show{[](std::monostate) { puts("nothing"); }, [](int number) { printf("%d\n", number); },
                  [](const std::string &text) { puts(text.c_str()); }};
  for (const Value &value : {Value(), Value(4), Value("text")}) std::visit(show, value);
  printf("%d\n", Value(9) < Value("a"));
  printf("%zu\n", std::visit([](auto a, auto b) { return sizeof(a + b); }, std::variant<char, long>(1L), std::variant<int>()));

  std::any any = std::string("held");
  printf("%s %d\n", std::any_cast<std::string &>(any).c_str(), std::any_cast<int>(&any) == nullptr);
  any = 2.5;
  try {
    std::any_cast<float>(any);
  } catch (const std::bad_cast &error) {
    puts(error.what());
  }
}
