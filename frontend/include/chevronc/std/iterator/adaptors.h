// Iterators made from other iterators, and those that insert into containers.
#pragma once

#include <chevronc/std/comparisons.h>
#include <chevronc/std/iterator/basics.h>
#include <chevronc/std/move.h>

// The rest of a random-access iterator's arithmetic, from `++`, `--` and `+=`.
#define __CHEVRONC_ITERATOR_STEPS(It)                                                        \
  constexpr It operator++(int) { It old = *this; ++*this; return old; }                      \
  constexpr It operator--(int) { It old = *this; --*this; return old; }
#define __CHEVRONC_ITERATOR_JUMPS(It)                                                        \
  constexpr It &operator-=(ptrdiff_t steps) { return *this += -steps; }                      \
  constexpr It operator+(ptrdiff_t steps) const { It moved = *this; return moved += steps; } \
  constexpr It operator-(ptrdiff_t steps) const { return *this + -steps; }                   \
  constexpr reference operator[](ptrdiff_t steps) const { return *(*this + steps); }         \
  friend constexpr It operator+(ptrdiff_t steps, const It &position) { return position + steps; }

namespace std {
inline namespace __chevronc {

// What `vector` and `string` iterate with. A bare pointer would not lead an unqualified `sort(...)` into `std`, could
// not be decremented as a temporary, and would make `text.erase(0)` ambiguous.
template <class T> class __array_iterator {
  T *item_;

public:
  using iterator_category = random_access_iterator_tag;
  using value_type = remove_const_t<T>;
  using difference_type = ptrdiff_t;
  using pointer = T *;
  using reference = T &;

  constexpr __array_iterator() : item_(nullptr) {}
  constexpr explicit __array_iterator(T *item) : item_(item) {}
  template <class U, class = enable_if_t<is_same_v<const U, T>>>
  constexpr __array_iterator(__array_iterator<U> other) : item_(other.base()) {}

  constexpr T *base() const { return item_; }
  constexpr T &operator*() const { return *item_; }
  constexpr T *operator->() const { return item_; }
  constexpr __array_iterator &operator++() { return ++item_, *this; }
  constexpr __array_iterator &operator--() { return --item_, *this; }
  constexpr __array_iterator &operator+=(ptrdiff_t steps) { return item_ += steps, *this; }
  __CHEVRONC_ITERATOR_STEPS(__array_iterator)
  __CHEVRONC_ITERATOR_JUMPS(__array_iterator)

  friend constexpr ptrdiff_t operator-(__array_iterator a, __array_iterator b) { return a.item_ - b.item_; }
#define __CHEVRONC_COMPARE(op) \
  friend constexpr bool operator op(__array_iterator a, __array_iterator b) { return a.item_ op b.item_; }
  __CHEVRONC_EACH_COMPARISON(__CHEVRONC_COMPARE)
#undef __CHEVRONC_COMPARE
};

template <class It> class reverse_iterator {
  It after_;

public:
  using iterator_type = It;
  using iterator_category = __category_tag<It>;
  using value_type = __value_of<It>;
  using difference_type = __difference_of<It>;
  using pointer = typename iterator_traits<It>::pointer;
  using reference = typename iterator_traits<It>::reference;

  constexpr reverse_iterator() : after_() {}
  constexpr explicit reverse_iterator(It after) : after_(after) {}
  template <class Other> constexpr reverse_iterator(const reverse_iterator<Other> &other) : after_(other.base()) {}

  constexpr It base() const { return after_; }
  constexpr reference operator*() const { return *std::prev(after_); }
  constexpr pointer operator->() const { return std::addressof(**this); }
  constexpr reverse_iterator &operator++() { return --after_, *this; }
  constexpr reverse_iterator &operator--() { return ++after_, *this; }
  constexpr reverse_iterator &operator+=(ptrdiff_t steps) { return after_ -= steps, *this; }
  __CHEVRONC_ITERATOR_STEPS(reverse_iterator)
  __CHEVRONC_ITERATOR_JUMPS(reverse_iterator)

  template <class Other> constexpr ptrdiff_t operator-(const reverse_iterator<Other> &b) const {
    return b.base() - after_;
  }
#define __CHEVRONC_COMPARE(op) \
  template <class Other> \
  constexpr bool operator op(const reverse_iterator<Other> &b) const { return b.base() op after_; }
  __CHEVRONC_EACH_COMPARISON(__CHEVRONC_COMPARE)
#undef __CHEVRONC_COMPARE
};

template <class It>
constexpr reverse_iterator<It> make_reverse_iterator(It after) { return reverse_iterator<It>(after); }
template <class T, size_t N> constexpr reverse_iterator<T *> rbegin(T (&items)[N]) {
  return reverse_iterator<T *>(items + N);
}
template <class T, size_t N> constexpr reverse_iterator<T *> rend(T (&items)[N]) {
  return reverse_iterator<T *>(items);
}

template <class It> class move_iterator {
  It position_;

public:
  using iterator_type = It;
  using iterator_category = __category_tag<It>;
  using value_type = __value_of<It>;
  using difference_type = __difference_of<It>;
  using pointer = It;
  using reference = conditional_t<is_reference_v<typename iterator_traits<It>::reference>,
                                  remove_reference_t<typename iterator_traits<It>::reference> &&, value_type>;

  constexpr move_iterator() : position_() {}
  constexpr explicit move_iterator(It position) : position_(position) {}

  constexpr It base() const { return position_; }
  constexpr reference operator*() const { return static_cast<reference>(*position_); }
  constexpr move_iterator &operator++() { return ++position_, *this; }
  constexpr move_iterator &operator--() { return --position_, *this; }
  constexpr move_iterator &operator+=(ptrdiff_t steps) { return position_ += steps, *this; }
  __CHEVRONC_ITERATOR_STEPS(move_iterator)
  __CHEVRONC_ITERATOR_JUMPS(move_iterator)

  constexpr ptrdiff_t operator-(const move_iterator &b) const { return position_ - b.position_; }
#define __CHEVRONC_COMPARE(op) \
  constexpr bool operator op(const move_iterator &b) const { return position_ op b.position_; }
  __CHEVRONC_EACH_COMPARISON(__CHEVRONC_COMPARE)
#undef __CHEVRONC_COMPARE
};

template <class It> constexpr move_iterator<It> make_move_iterator(It position) { return move_iterator<It>(position); }

// An output iterator does all its work in `operator=`.
template <class It> struct __output_iterator : iterator<output_iterator_tag, void, void, void, void> {
  It &operator*() { return static_cast<It &>(*this); }
  It &operator++() { return **this; }
  It &operator++(int) { return **this; }
};

#define __CHEVRONC_END_INSERTER(end)                                                                              \
  template <class Container> class end##_insert_iterator                                                          \
      : public __output_iterator<end##_insert_iterator<Container>> {                                              \
    using Item = typename Container::value_type;                                                                  \
    Container *container_;                                                                                        \
                                                                                                                  \
  public:                                                                                                         \
    explicit end##_insert_iterator(Container &container) : container_(&container) {}                              \
    end##_insert_iterator &operator=(const Item &item) { return container_->push_##end(item), *this; }            \
    end##_insert_iterator &operator=(Item &&item) { return container_->push_##end(std::move(item)), *this; }      \
  };                                                                                                              \
  template <class Container> end##_insert_iterator<Container> end##_inserter(Container &container) {              \
    return end##_insert_iterator<Container>(container);                                                           \
  }
__CHEVRONC_END_INSERTER(back)
__CHEVRONC_END_INSERTER(front)
#undef __CHEVRONC_END_INSERTER

template <class Container> class insert_iterator : public __output_iterator<insert_iterator<Container>> {
  Container *container_;
  typename Container::iterator position_;

public:
  insert_iterator(Container &container, typename Container::iterator position)
      : container_(&container), position_(position) {}
  insert_iterator &operator=(typename Container::value_type item) {
    position_ = std::next(container_->insert(position_, std::move(item)));
    return *this;
  }
};
template <class Container>
insert_iterator<Container> inserter(Container &container, typename Container::iterator position) {
  return insert_iterator<Container>(container, position);
}

}
}
