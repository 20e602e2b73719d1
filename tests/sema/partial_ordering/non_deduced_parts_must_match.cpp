// What deduction skips must match once the deduced arguments are put back, or neither is more specialised.
template <class T> struct First { using type = void; };
template <class T> struct Second { using type = void; };

template <class T, class = void> struct Kind {};
template <class T> struct Kind<T, typename First<T>::type> {};
template <class T> struct Kind<T *, typename Second<T>::type> {};

Kind<int> plain;
Kind<int *> pointer;  // error: ambiguous
