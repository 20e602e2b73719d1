// A braced list may be a template argument of class type.
// FLAGS: -std=c++20
struct Pair { int first, second; };
template <Pair pair> constexpr int second = pair.second;

int main() { return second<{1, 2}> - 2; }
