// What all containers have in common.
#pragma once

#include <chevronc/std/algorithm/basics.h>
#include <chevronc/std/allocator.h>
#include <chevronc/std/errors.h>

// The members that follow from `value_type`, the two iterator types, `begin`, `end` and `size`.
#define __CHEVRONC_CONTAINER                                                                 \
  using size_type = size_t;                                                                  \
  using difference_type = ptrdiff_t;                                                         \
  using reference = value_type &;                                                            \
  using const_reference = const value_type &;                                                \
  using pointer = value_type *;                                                              \
  using const_pointer = const value_type *;                                                  \
  using reverse_iterator = std::reverse_iterator<iterator>;                                  \
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;                      \
  constexpr bool empty() const { return size() == 0; }                                       \
  constexpr size_t max_size() const { return __PTRDIFF_MAX__ / sizeof(value_type); }         \
  constexpr const_iterator cbegin() const { return begin(); }                                \
  constexpr const_iterator cend() const { return end(); }                                    \
  constexpr reverse_iterator rbegin() { return reverse_iterator(end()); }                    \
  constexpr reverse_iterator rend() { return reverse_iterator(begin()); }                    \
  constexpr const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }  \
  constexpr const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }  \
  constexpr const_reverse_iterator crbegin() const { return rbegin(); }                      \
  constexpr const_reverse_iterator crend() const { return rend(); }

// The members that follow from `operator[]`.
#define __CHEVRONC_INDEXED(name)                                                                                \
  constexpr reference at(size_t index) { return (*this)[__checked(index, size(), name "::at")]; }               \
  constexpr const_reference at(size_t index) const { return (*this)[__checked(index, size(), name "::at")]; }   \
  constexpr reference front() { return (*this)[0]; }                                                            \
  constexpr const_reference front() const { return (*this)[0]; }                                                \
  constexpr reference back() { return (*this)[size() - 1]; }                                                    \
  constexpr const_reference back() const { return (*this)[size() - 1]; }
