// `min` and `max`, which programs expect to have without naming a header.
#pragma once

namespace std {
inline namespace __chevronc {

template <class T> constexpr const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> constexpr const T &max(const T &a, const T &b) { return a < b ? b : a; }
template <class T, class Less> constexpr const T &min(const T &a, const T &b, Less less) { return less(b, a) ? b : a; }
template <class T, class Less> constexpr const T &max(const T &a, const T &b, Less less) { return less(a, b) ? b : a; }

}
}
