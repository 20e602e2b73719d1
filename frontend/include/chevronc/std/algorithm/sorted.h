// Algorithms on ranges that are already sorted.
#pragma once

#include <chevronc/std/algorithm/basics.h>

namespace std {
inline namespace __chevronc {

template <class It, class Less = less<>> constexpr It is_sorted_until(It first, It last, Less less = Less()) {
  for (It previous = first; first != last && ++first != last && !less(*first, *previous);) previous = first;
  return first;
}
template <class It, class Less = less<>> constexpr bool is_sorted(It first, It last, Less less = Less()) {
  return std::is_sorted_until(first, last, less) == last;
}

template <class It, class Test> constexpr It partition_point(It first, It last, Test test) {
  for (ptrdiff_t size = std::distance(first, last); size > 0; size /= 2) {
    It middle = std::next(first, size / 2);
    if (test(*middle)) first = ++middle, size--;
  }
  return first;
}

template <class It, class T, class Less = less<>>
constexpr It lower_bound(It first, It last, const T &value, Less less = Less()) {
  return std::partition_point(first, last, [&](auto &&item) { return less(item, value); });
}
template <class It, class T, class Less = less<>>
constexpr It upper_bound(It first, It last, const T &value, Less less = Less()) {
  return std::partition_point(first, last, [&](auto &&item) { return !less(value, item); });
}
template <class It, class T, class Less = less<>>
constexpr pair<It, It> equal_range(It first, It last, const T &value, Less less = Less()) {
  return pair<It, It>(std::lower_bound(first, last, value, less), std::upper_bound(first, last, value, less));
}
template <class It, class T, class Less = less<>>
constexpr bool binary_search(It first, It last, const T &value, Less less = Less()) {
  first = std::lower_bound(first, last, value, less);
  return first != last && !less(value, *first);
}

template <class A, class B, class Out, class Less = less<>>
constexpr Out merge(A a, A a_last, B b, B b_last, Out out, Less less = Less()) {
  for (; a != a_last && b != b_last; ++out) {
    if (less(*b, *a)) *out = *b, ++b;
    else *out = *a, ++a;
  }
  return std::copy(b, b_last, std::copy(a, a_last, out));
}

template <class A, class B, class Less = less<>>
constexpr bool includes(A a, A a_last, B b, B b_last, Less less = Less()) {
  for (; a != a_last && b != b_last && !less(*b, *a); ++a) {
    if (!less(*a, *b)) ++b;
  }
  return b == b_last;
}

// The set operations differ in which items they keep: those only in A, those only in B, and those in both.
template <bool OnlyA, bool OnlyB, bool Both, class A, class B, class Out, class Less>
constexpr Out __combine_sets(A a, A a_last, B b, B b_last, Out out, Less &less) {
  while (a != a_last && b != b_last) {
    if (less(*a, *b)) {
      if constexpr (OnlyA) *out = *a, ++out;
      ++a;
    } else if (less(*b, *a)) {
      if constexpr (OnlyB) *out = *b, ++out;
      ++b;
    } else {
      if constexpr (Both) *out = *a, ++out;
      ++a, ++b;
    }
  }
  if constexpr (OnlyA) out = std::copy(a, a_last, out);
  if constexpr (OnlyB) out = std::copy(b, b_last, out);
  return out;
}

#define __CHEVRONC_SET_OPERATION(name, ...)                                       \
  template <class A, class B, class Out, class Less = less<>>                     \
  constexpr Out name(A a, A a_last, B b, B b_last, Out out, Less less = Less()) { \
    return std::__combine_sets<__VA_ARGS__>(a, a_last, b, b_last, out, less);     \
  }
__CHEVRONC_SET_OPERATION(set_union, true, true, true)
__CHEVRONC_SET_OPERATION(set_intersection, false, false, true)
__CHEVRONC_SET_OPERATION(set_difference, true, false, false)
__CHEVRONC_SET_OPERATION(set_symmetric_difference, true, true, false)
#undef __CHEVRONC_SET_OPERATION

}
}
