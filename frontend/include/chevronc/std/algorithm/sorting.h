// Sorting: introsort, and merge sort where order must be kept.
#pragma once

#include <chevronc/std/algorithm/heap.h>
#include <chevronc/std/algorithm/scratch.h>

namespace std {
inline namespace __chevronc {

// Ranges up to this size are sorted by insertion.
inline constexpr ptrdiff_t __short_range = 16;

template <class It, class Less> constexpr void __insertion_sort(It first, It last, Less &less) {
  for (It next = first; next != last; ++next) {
    __value_of<It> value = std::move(*next);
    It hole = next;
    for (; hole != first && less(value, *(hole - 1)); --hole) *hole = std::move(*(hole - 1));
    *hole = std::move(value);
  }
}

template <class It, class Less> constexpr It __median(It a, It b, It c, Less &less) {
  if (less(*a, *b)) return less(*b, *c) ? b : less(*a, *c) ? c : a;
  return less(*a, *c) ? a : less(*b, *c) ? c : b;
}

// Hoare's partition about a median of three. The other two of the three keep the scans inside the range.
template <class It, class Less> constexpr It __split(It first, It last, Less &less) {
  std::iter_swap(first, std::__median(first + 1, first + (last - first) / 2, last - 1, less));
  for (It low = first;;) {
    while (less(*++low, *first)) {}
    while (less(*first, *--last)) {}
    if (!(low < last)) return low;
    std::iter_swap(low, last);
  }
}

// How deep splitting may go before the pivots count as bad, and a heap takes over.
constexpr int __split_budget(ptrdiff_t size) { return size > 1 ? 2 + __split_budget(size / 2) : 0; }

template <class It, class Less = less<>> constexpr void partial_sort(It first, It middle, It last, Less less = Less()) {
  if (first == middle) return;
  std::make_heap(first, middle, less);
  for (It other = middle; other != last; ++other) {
    if (less(*other, *first)) std::__exchange_top(first, middle, other, less);
  }
  std::sort_heap(first, middle, less);
}

template <class It, class Less> constexpr void __introsort(It first, It last, int budget, Less &less) {
  while (last - first > __short_range) {
    if (budget-- == 0) return std::partial_sort(first, last, last, less);
    It cut = std::__split(first, last, less);
    std::__introsort(cut, last, budget, less);
    last = cut;
  }
  std::__insertion_sort(first, last, less);
}

template <class It, class Less = less<>> constexpr void sort(It first, It last, Less less = Less()) {
  std::__introsort(first, last, __split_budget(last - first), less);
}

template <class It, class Less = less<>> constexpr void nth_element(It first, It nth, It last, Less less = Less()) {
  if (nth == last) return;
  for (int budget = __split_budget(last - first); last - first > 3; budget--) {
    if (budget == 0) return std::partial_sort(first, nth + 1, last, less);
    It cut = std::__split(first, last, less);
    (nth < cut ? last : first) = cut;
  }
  std::__insertion_sort(first, last, less);
}

template <class It, class Less>
void __merge_in_place(It first, It middle, It last, __scratch<__value_of<It>> &left, Less &less) {
  left.take(first, middle);
  for (auto &item : left) {
    for (; middle != last && less(*middle, item); ++first, ++middle) *first = std::move(*middle);
    *first = std::move(item), ++first;
  }
}

template <class It, class Less = less<>> void inplace_merge(It first, It middle, It last, Less less = Less()) {
  __scratch<__value_of<It>> scratch(std::distance(first, middle));
  std::__merge_in_place(first, middle, last, scratch, less);
}

template <class It, class Less> void __merge_sort(It first, It last, __scratch<__value_of<It>> &scratch, Less &less) {
  if (last - first <= __short_range) return std::__insertion_sort(first, last, less);
  It middle = first + (last - first) / 2;
  std::__merge_sort(first, middle, scratch, less);
  std::__merge_sort(middle, last, scratch, less);
  std::__merge_in_place(first, middle, last, scratch, less);
}

template <class It, class Less = less<>> void stable_sort(It first, It last, Less less = Less()) {
  __scratch<__value_of<It>> scratch((last - first) / 2);
  std::__merge_sort(first, last, scratch, less);
}

}
}
