// Describing iterators, moving them, and getting them from ranges.
#pragma once

#include <initializer_list>
#include <type_traits>

namespace std {
inline namespace __chevronc {

struct input_iterator_tag {};
struct output_iterator_tag {};
struct forward_iterator_tag : input_iterator_tag {};
struct bidirectional_iterator_tag : forward_iterator_tag {};
struct random_access_iterator_tag : bidirectional_iterator_tag {};

template <class Category, class T, class Difference = ptrdiff_t, class Pointer = T *, class Reference = T &>
struct iterator {
  using iterator_category = Category;
  using value_type = T;
  using difference_type = Difference;
  using pointer = Pointer;
  using reference = Reference;
};

template <class It, class = void> struct __iterator_members {};
template <class It>
struct __iterator_members<It, void_t<typename It::iterator_category>>
    : iterator<typename It::iterator_category, typename It::value_type, typename It::difference_type,
               typename It::pointer, typename It::reference> {};

template <class It> struct iterator_traits : __iterator_members<It> {};
template <class T>
struct iterator_traits<T *> : iterator<random_access_iterator_tag, remove_cv_t<T>, ptrdiff_t, T *, T &> {};

template <class It> using __category_tag = typename iterator_traits<It>::iterator_category;
template <class It> using __value_of = typename iterator_traits<It>::value_type;
template <class It> using __difference_of = typename iterator_traits<It>::difference_type;
template <class It, class Tag> inline constexpr bool __is_at_least = __is_base_of(Tag, __category_tag<It>);

template <class It> constexpr __difference_of<It> distance(It first, It last) {
  if constexpr (__is_at_least<It, random_access_iterator_tag>) {
    return last - first;
  } else {
    __difference_of<It> steps = 0;
    for (; first != last; ++first) steps++;
    return steps;
  }
}

template <class It, class Distance> constexpr void advance(It &position, Distance steps) {
  if constexpr (__is_at_least<It, random_access_iterator_tag>) {
    position += steps;
  } else {
    for (; steps > 0; steps--) ++position;
    if constexpr (__is_at_least<It, bidirectional_iterator_tag>) {
      for (; steps < 0; steps++) --position;
    }
  }
}

template <class It> constexpr It next(It position, __difference_of<It> steps = 1) {
  std::advance(position, steps);
  return position;
}
template <class It> constexpr It prev(It position, __difference_of<It> steps = 1) {
  return std::next(position, -steps);
}

#define __CHEVRONC_ACCESS(name)                                                                                 \
  template <class Range> constexpr auto name(Range &range) -> decltype(range.name()) { return range.name(); }   \
  template <class Range> constexpr auto name(const Range &range) -> decltype(range.name()) { return range.name(); }
__CHEVRONC_ACCESS(begin)
__CHEVRONC_ACCESS(end)
__CHEVRONC_ACCESS(rbegin)
__CHEVRONC_ACCESS(rend)
__CHEVRONC_ACCESS(data)
#undef __CHEVRONC_ACCESS

template <class T, size_t N> constexpr T *begin(T (&items)[N]) { return items; }
template <class T, size_t N> constexpr T *end(T (&items)[N]) { return items + N; }
template <class T, size_t N> constexpr T *data(T (&items)[N]) { return items; }
template <class T, size_t N> constexpr size_t size(const T (&)[N]) { return N; }

template <class Range> constexpr auto cbegin(const Range &range) { return std::begin(range); }
template <class Range> constexpr auto cend(const Range &range) { return std::end(range); }
template <class Range> constexpr auto size(const Range &range) -> decltype(range.size()) { return range.size(); }
template <class Range> constexpr auto empty(const Range &range) -> decltype(range.empty()) { return range.empty(); }

}
}
