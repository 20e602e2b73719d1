// A conversion template to a pointer serves the built-in ==.
struct P { template <class T> operator T*() const { return nullptr; } };
int main() { void* p = nullptr; return !(P{} == p); }
