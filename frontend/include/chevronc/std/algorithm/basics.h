// The algorithms that containers need, and so bring with them.
//
// Here and in the other algorithms, a comparison that the caller may leave out is a default argument.
#pragma once

#include <chevronc/std/algorithm/min_max.h>
#include <chevronc/std/function_objects.h>
#include <chevronc/std/iterator/adaptors.h>
#include <chevronc/std/pair.h>

namespace std {
inline namespace __chevronc {

template <class A, class B> constexpr void iter_swap(A a, B b) { swap(*a, *b); }

template <class A, class B> constexpr B swap_ranges(A first, A last, B other) {
  for (; first != last; ++first, ++other) std::iter_swap(first, other);
  return other;
}

template <class In, class Out> constexpr Out copy(In first, In last, Out out) {
  for (; first != last; ++first, ++out) *out = *first;
  return out;
}
template <class In, class Out> constexpr Out move(In first, In last, Out out) {
  for (; first != last; ++first, ++out) *out = std::move(*first);
  return out;
}
template <class In, class Out> constexpr Out copy_backward(In first, In last, Out out) {
  while (first != last) *--out = *--last;
  return out;
}
template <class In, class Out> constexpr Out move_backward(In first, In last, Out out) {
  while (first != last) *--out = std::move(*--last);
  return out;
}

template <class It, class T> constexpr void fill(It first, It last, const T &value) {
  for (; first != last; ++first) *first = value;
}
template <class Out, class Count, class T> constexpr Out fill_n(Out out, Count count, const T &value) {
  for (ptrdiff_t left = count; left > 0; left--, ++out) *out = value;
  return out;
}

// Tells a predicate from the end of a second range.
template <class Predicate, class It> using __unless_same = enable_if_t<!is_same_v<Predicate, It>>;

template <class A, class B, class Equal = equal_to<>, class = __unless_same<Equal, B>>
constexpr pair<A, B> mismatch(A a, A a_last, B b, Equal equal = Equal()) {
  while (a != a_last && equal(*a, *b)) ++a, ++b;
  return pair<A, B>(a, b);
}
template <class A, class B, class Equal = equal_to<>>
constexpr pair<A, B> mismatch(A a, A a_last, B b, B b_last, Equal equal = Equal()) {
  while (a != a_last && b != b_last && equal(*a, *b)) ++a, ++b;
  return pair<A, B>(a, b);
}

template <class A, class B, class Equal = equal_to<>, class = __unless_same<Equal, B>>
constexpr bool equal(A a, A a_last, B b, Equal equal = Equal()) {
  while (a != a_last && equal(*a, *b)) ++a, ++b;
  return a == a_last;
}
template <class A, class B, class Equal = equal_to<>>
constexpr bool equal(A a, A a_last, B b, B b_last, Equal equal = Equal()) {
  pair<A, B> stop = std::mismatch(a, a_last, b, b_last, equal);
  return stop.first == a_last && stop.second == b_last;
}

template <class A, class B, class Less = less<>>
constexpr bool lexicographical_compare(A a, A a_last, B b, B b_last, Less less = Less()) {
  for (; a != a_last && b != b_last; ++a, ++b) {
    if (less(*a, *b)) return true;
    if (less(*b, *a)) return false;
  }
  return b != b_last;
}

template <class It> constexpr void __reverse(It first, It last) {
  for (; first != last && first != --last; ++first) std::iter_swap(first, last);
}

template <class It> constexpr It __rotate(It first, It middle, It last) {
  if (first == middle) return last;
  if (middle == last) return first;
  std::__reverse(first, middle);
  std::__reverse(middle, last);
  std::__reverse(first, last);
  return std::next(first, std::distance(middle, last));
}

}
}
