// A template whose deduction or substitution fails is no candidate, and a note says why.
// FLAGS: -std=c++20
template <class T> void undeduced();
template <class T> auto truth(T value) -> decltype(bool{value});
template <char N> void small(const int (&)[N]);
template <int N> void empty(int (*)[N] = nullptr);
template <class T> auto narrow(T value) -> decltype(char{value});
template <class T> requires(sizeof(T) == 1) void bytes(T);
int wide[300];
void a() { undeduced(); }  // error: no matching function for call to 'undeduced'
void b() { small(wide); }  // error: no matching function for call to 'small'
void c() { empty<0>(); }  // error: no matching function for call to 'empty'
void d() { narrow(1); }  // error: no matching function for call to 'narrow'
void e() { bytes(1); }  // error: no matching function for call to 'bytes'
void f() { truth(wide); }  // error: no matching function for call to 'truth'
