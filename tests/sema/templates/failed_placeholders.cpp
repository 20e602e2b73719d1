// `auto` and a class template's name need an initialiser that gives them one type.
// FLAGS: -std=c++20
template <class T> struct Box { Box(); };
template <class T> struct Wrapper { Wrapper(T); };
template <class T> using Alias = Wrapper<T *>;
template <class T> struct Two { Two(...); };
Two(int, long) -> Two<int>;
Two(long, int) -> Two<long>;
auto a;  // error: a declaration with 'auto' requires an initializer with one value
auto *b = 1;  // error: cannot deduce 'auto *' from 'int'
Box c;  // error: cannot deduce the template arguments of 'Box'
Alias d = 1;  // error: cannot deduce the template arguments of 'Alias'
Two e(1, 1);  // error: ambiguous deduction of the template arguments of 'Two'
