// An explicit instantiation does not compile for the device what only may run there.
// JUDGE: none
#include <vector>

void fail() { puts("negative"); }
template <class T> constexpr T check(T value) { return value >= 0 ? value : (fail(), value); }
template int check(int);
template class std::vector<short>;

int main() { check(-1); }
