// Algorithms that write to a range or rearrange it, other than by sorting.
#pragma once

#include <chevronc/std/algorithm/scratch.h>
#include <chevronc/std/algorithm/searching.h>

namespace std {
inline namespace __chevronc {

template <class In, class Count, class Out> constexpr Out copy_n(In first, Count count, Out out) {
  // The input is not advanced past the last item, since on a stream that would read one more.
  for (; count > 0; ++out) {
    *out = *first;
    if (--count > 0) ++first;
  }
  return out;
}
template <class In, class Out, class Test> constexpr Out copy_if(In first, In last, Out out, Test test) {
  for (; first != last; ++first) {
    if (test(*first)) *out = *first, ++out;
  }
  return out;
}

template <class In, class Out, class Function> constexpr Out transform(In first, In last, Out out, Function function) {
  for (; first != last; ++first, ++out) *out = function(*first);
  return out;
}
template <class A, class B, class Out, class Function>
constexpr Out transform(A a, A a_last, B b, Out out, Function function) {
  for (; a != a_last; ++a, ++b, ++out) *out = function(*a, *b);
  return out;
}

template <class It, class Generator> constexpr void generate(It first, It last, Generator generator) {
  for (; first != last; ++first) *first = generator();
}
template <class Out, class Count, class Generator> constexpr Out generate_n(Out out, Count count, Generator generator) {
  for (ptrdiff_t left = count; left > 0; left--, ++out) *out = generator();
  return out;
}

template <class It, class Test, class T> constexpr void replace_if(It first, It last, Test test, const T &value) {
  for (; first != last; ++first) {
    if (test(*first)) *first = value;
  }
}
template <class It, class T> constexpr void replace(It first, It last, const T &old, const T &value) {
  std::replace_if(first, last, [&](const auto &item) { return item == old; }, value);
}

template <class It, class Test> constexpr It remove_if(It first, It last, Test test) {
  It kept_end = first = std::find_if(first, last, test);
  while (first != last && ++first != last) {
    if (!test(*first)) *kept_end = std::move(*first), ++kept_end;
  }
  return kept_end;
}
template <class It, class T> constexpr It remove(It first, It last, const T &value) {
  return std::remove_if(first, last, [&](const auto &item) { return item == value; });
}
template <class In, class Out, class Test> constexpr Out remove_copy_if(In first, In last, Out out, Test test) {
  return std::copy_if(first, last, out, [&](const auto &item) { return !test(item); });
}
template <class In, class Out, class T> constexpr Out remove_copy(In first, In last, Out out, const T &value) {
  return std::copy_if(first, last, out, [&](const auto &item) { return !(item == value); });
}

template <class It, class Equal = equal_to<>> constexpr It unique(It first, It last, Equal equal = Equal()) {
  if (first == last) return last;
  It kept = first;
  while (++first != last) {
    if (!equal(*kept, *first) && ++kept != first) *kept = std::move(*first);
  }
  return ++kept;
}
template <class In, class Out, class Equal = equal_to<>>
constexpr Out unique_copy(In first, In last, Out out, Equal equal = Equal()) {
  while (first != last) {
    __value_of<In> kept = *first;
    *out = kept, ++out;
    while (++first != last && equal(kept, *first)) {}
  }
  return out;
}

template <class It> constexpr void reverse(It first, It last) { std::__reverse(first, last); }
template <class In, class Out> constexpr Out reverse_copy(In first, In last, Out out) {
  for (; first != last; ++out) *out = *--last;
  return out;
}
template <class It> constexpr It rotate(It first, It middle, It last) { return std::__rotate(first, middle, last); }
template <class In, class Out> constexpr Out rotate_copy(In first, In middle, In last, Out out) {
  return std::copy(first, middle, std::copy(middle, last, out));
}

template <class It, class Test> constexpr bool is_partitioned(It first, It last, Test test) {
  return std::none_of(std::find_if_not(first, last, test), last, test);
}
template <class It, class Test> constexpr It partition(It first, It last, Test test) {
  for (; (first = std::find_if_not(first, last, test)) != last; ++first) {
    do {
      if (first == --last) return first;
    } while (!test(*last));
    std::iter_swap(first, last);
  }
  return first;
}
template <class It, class Test> It stable_partition(It first, It last, Test test) {
  __scratch<__value_of<It>> items(std::distance(first, last));
  items.take(first, last);
  auto rejected_end = items.begin();
  for (auto &item : items) {
    if (test(item)) *first = std::move(item), ++first;
    else if (rejected_end++ != std::addressof(item)) rejected_end[-1] = std::move(item);
  }
  std::move(items.begin(), rejected_end, first);
  return first;
}

template <class It, class Less = less<>> constexpr bool next_permutation(It first, It last, Less less = Less()) {
  if (first == last) return false;
  // Find the longest descending tail, and replace the item before it with the next greater one from that tail.
  It tail = std::prev(last);
  while (tail != first && !less(*std::prev(tail), *tail)) --tail;
  if (tail != first) {
    It before = std::prev(tail), greater = last;
    while (!less(*before, *--greater)) {}
    std::iter_swap(before, greater);
  }
  std::__reverse(tail, last);
  return tail != first;
}
template <class It, class Less = less<>> constexpr bool prev_permutation(It first, It last, Less less = Less()) {
  return std::next_permutation(first, last, [&](const auto &a, const auto &b) { return less(b, a); });
}

}
}
