// Algorithms that look at a range and leave it as it is.
#pragma once

#include <chevronc/std/algorithm/basics.h>

namespace std {
inline namespace __chevronc {

template <class It, class Function> constexpr Function for_each(It first, It last, Function function) {
  for (; first != last; ++first) function(*first);
  return function;
}
template <class It, class Count, class Function> constexpr It for_each_n(It first, Count count, Function function) {
  for (; count > 0; count--, ++first) function(*first);
  return first;
}

template <class It, class T> constexpr It find(It first, It last, const T &value) {
  while (first != last && !(*first == value)) ++first;
  return first;
}
template <class It, class Test> constexpr It find_if(It first, It last, Test test) {
  while (first != last && !test(*first)) ++first;
  return first;
}
template <class It, class Test> constexpr It find_if_not(It first, It last, Test test) {
  while (first != last && test(*first)) ++first;
  return first;
}

template <class It, class Test> constexpr bool all_of(It first, It last, Test test) {
  return std::find_if_not(first, last, test) == last;
}
template <class It, class Test> constexpr bool any_of(It first, It last, Test test) {
  return std::find_if(first, last, test) != last;
}
template <class It, class Test> constexpr bool none_of(It first, It last, Test test) {
  return !std::any_of(first, last, test);
}

template <class It, class Test> constexpr __difference_of<It> count_if(It first, It last, Test test) {
  __difference_of<It> matches = 0;
  for (; first != last; ++first) matches += bool(test(*first));
  return matches;
}
template <class It, class T> constexpr __difference_of<It> count(It first, It last, const T &value) {
  return std::count_if(first, last, [&](const auto &item) { return item == value; });
}

template <class It, class Equal = equal_to<>> constexpr It adjacent_find(It first, It last, Equal equal = Equal()) {
  if (first == last) return last;
  for (It next = first; ++next != last; first = next) {
    if (equal(*first, *next)) return first;
  }
  return last;
}

template <class A, class B, class Equal = equal_to<>>
constexpr A find_first_of(A first, A last, B wanted, B wanted_last, Equal equal = Equal()) {
  for (; first != last; ++first) {
    for (B candidate = wanted; candidate != wanted_last; ++candidate) {
      if (equal(*first, *candidate)) return first;
    }
  }
  return last;
}

template <class A, class B, class Equal = equal_to<>>
constexpr A search(A first, A last, B part, B part_last, Equal equal = Equal()) {
  while (first != last && std::mismatch(first, last, part, part_last, equal).second != part_last) ++first;
  return first;
}

template <class A, class B> constexpr bool is_permutation(A first, A last, B other) {
  B other_last = std::next(other, std::distance(first, last));
  for (A item = first; item != last; ++item) {
    if (std::count(first, last, *item) != std::count(other, other_last, *item)) return false;
  }
  return true;
}

template <class It, class Less = less<>> constexpr It min_element(It first, It last, Less less = Less()) {
  It least = first;
  while (first != last && ++first != last) {
    if (less(*first, *least)) least = first;
  }
  return least;
}
template <class It, class Less = less<>> constexpr It max_element(It first, It last, Less less = Less()) {
  It greatest = first;
  while (first != last && ++first != last) {
    if (less(*greatest, *first)) greatest = first;
  }
  return greatest;
}

// The first of the least and the last of the greatest, in three comparisons for every two items.
template <class It, class Less = less<>> constexpr pair<It, It> minmax_element(It first, It last, Less less = Less()) {
  It least = first, greatest = first;
  while (first != last && ++first != last) {
    It low = first, high = first;
    if (++first != last) (less(*first, *low) ? low : high) = first;
    if (less(*low, *least)) least = low;
    if (!less(*high, *greatest)) greatest = high;
  }
  return pair<It, It>(least, greatest);
}

template <class T, class Less = less<>> constexpr T min(initializer_list<T> items, Less less = Less()) {
  return *std::min_element(items.begin(), items.end(), less);
}
template <class T, class Less = less<>> constexpr T max(initializer_list<T> items, Less less = Less()) {
  return *std::max_element(items.begin(), items.end(), less);
}
template <class T, class Less = less<>> constexpr pair<T, T> minmax(initializer_list<T> items, Less less = Less()) {
  auto found = std::minmax_element(items.begin(), items.end(), less);
  return pair<T, T>(*found.first, *found.second);
}
template <class T, class Less = less<>>
constexpr pair<const T &, const T &> minmax(const T &a, const T &b, Less less = Less()) {
  return less(b, a) ? pair<const T &, const T &>(b, a) : pair<const T &, const T &>(a, b);
}
template <class T, class Less = less<>>
constexpr const T &clamp(const T &value, const T &low, const T &high, Less less = Less()) {
  return less(value, low) ? low : less(high, value) ? high : value;
}

}
}
