// A `std::string` moves between its own buffer and the heap in a constant expression.
// FLAGS: -std=c++20
#include <string>
constexpr int length() {
  std::string text(40, 'x'), other = std::move(text);
  text = "short";
  return text.size() + other.size();
}
static_assert(length() == 45);
int main() {}
