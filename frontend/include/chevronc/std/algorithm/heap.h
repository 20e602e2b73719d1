// Binary heaps, with the greatest item first.
#pragma once

#include <chevronc/std/algorithm/basics.h>

namespace std {
inline namespace __chevronc {

// Fills the hole with `value`, after raising the hole as far as it belongs but not above `top`.
template <class It, class T, class Less>
constexpr void __sift_up(It heap, ptrdiff_t top, ptrdiff_t hole, T &value, Less &less) {
  for (; hole > top && less(heap[(hole - 1) / 2], value); hole = (hole - 1) / 2) {
    heap[hole] = std::move(heap[(hole - 1) / 2]);
  }
  heap[hole] = std::move(value);
}

// Sinks the hole to a leaf and raises it again, which takes half the comparisons of stopping on the way down.
template <class It, class Less>
constexpr void __sift_down(It heap, ptrdiff_t size, ptrdiff_t top, __value_of<It> value, Less &less) {
  ptrdiff_t hole = top;
  for (ptrdiff_t child = 2 * hole + 1; child < size; hole = child, child = 2 * hole + 1) {
    if (child + 1 < size && !less(heap[child + 1], heap[child])) child++;
    heap[hole] = std::move(heap[child]);
  }
  std::__sift_up(heap, top, hole, value, less);
}

// Moves the heap's greatest item to `place`, and what was there into the heap.
template <class It, class Less> constexpr void __exchange_top(It first, It last, It place, Less &less) {
  __value_of<It> value = std::move(*place);
  *place = std::move(*first);
  std::__sift_down(first, last - first, 0, std::move(value), less);
}

template <class It, class Less = less<>> constexpr void push_heap(It first, It last, Less less = Less()) {
  __value_of<It> value = std::move(*--last);
  std::__sift_up(first, 0, last - first, value, less);
}
template <class It, class Less = less<>> constexpr void pop_heap(It first, It last, Less less = Less()) {
  if (last - first > 1) std::__exchange_top(first, last - 1, last - 1, less);
}
template <class It, class Less = less<>> constexpr void make_heap(It first, It last, Less less = Less()) {
  for (ptrdiff_t top = (last - first) / 2; top-- > 0;) {
    std::__sift_down(first, last - first, top, std::move(first[top]), less);
  }
}
template <class It, class Less = less<>> constexpr void sort_heap(It first, It last, Less less = Less()) {
  for (; first != last; --last) std::pop_heap(first, last, less);
}
template <class It, class Less = less<>> constexpr bool is_heap(It first, It last, Less less = Less()) {
  for (ptrdiff_t child = 1; child < last - first; child++) {
    if (less(first[(child - 1) / 2], first[child])) return false;
  }
  return true;
}

}
}
