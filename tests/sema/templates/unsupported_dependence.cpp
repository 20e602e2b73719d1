// Where a template's parameter cannot be left open, that is an error and no wrong result.
// JUDGE: none
// FLAGS: -std=c++20
struct Guarded { template <class T> friend void T::peek(); };  // error: cannot declare a member of a dependent class
template <int N> void wide(_BitInt(N));  // error: a template parameter is used where its value must already be known
