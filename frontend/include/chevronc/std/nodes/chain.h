// The doubly linked chain under `list` and every map and set. It owns the nodes and gives the order of iteration;
// a tree or a hash table is only an index into it.
#pragma once

#include <chevronc/std/container.h>
#include <chevronc/std/string/string.h>

namespace std {
inline namespace __chevronc {

struct __link {
  __link *previous;
  __link *next;

  void attach_before(__link *successor) {
    previous = successor->previous;
    next = successor;
    previous->next = next->previous = this;
  }
  void detach() {
    previous->next = next;
    next->previous = previous;
  }
};

// `Link` is `__link`, with whatever the index adds to it.
template <class T, class Link> struct __node : Link {
  T value;

  template <class... Arguments>
  explicit __node(Arguments &&...arguments) : Link(), value(static_cast<Arguments &&>(arguments)...) {}
};

template <class T, class Link>
struct __node_iterator : iterator<bidirectional_iterator_tag, remove_const_t<T>, ptrdiff_t, T *, T &> {
  __link *link = nullptr;

  __node_iterator() {}
  explicit __node_iterator(const __link *link) : link(const_cast<__link *>(link)) {}
  template <class U, class = enable_if_t<is_same_v<const U, T>>>
  __node_iterator(__node_iterator<U, Link> other) : link(other.link) {}

  T &operator*() const { return static_cast<__node<remove_const_t<T>, Link> *>(link)->value; }
  T *operator->() const { return std::addressof(**this); }
  __node_iterator &operator++() { return link = link->next, *this; }
  __node_iterator &operator--() { return link = link->previous, *this; }
  __CHEVRONC_ITERATOR_STEPS(__node_iterator)

  friend bool operator==(__node_iterator a, __node_iterator b) { return a.link == b.link; }
  friend bool operator!=(__node_iterator a, __node_iterator b) { return a.link != b.link; }
};

// `Item` is what an iterator shows: const for a set.
template <class Item, class Link> class __chain {
public:
  using value_type = remove_const_t<Item>;
  using iterator = __node_iterator<Item, Link>;
  using const_iterator = __node_iterator<const Item, Link>;

  size_t size() const { return size_; }
  iterator begin() { return iterator(end_.next); }
  const_iterator begin() const { return const_iterator(end_.next); }
  iterator end() { return iterator(&end_); }
  const_iterator end() const { return const_iterator(&end_); }

  __CHEVRONC_CONTAINER

protected:
  using __owned = __node<value_type, Link>;

  __chain() : end_{&end_, &end_} {}
  __chain(const __chain &) = delete;
  ~__chain() { drop_all(); }

  iterator adopt(__link *node, const_iterator before) {
    node->attach_before(before.link);
    size_++;
    return iterator(node);
  }
  // Takes a node out of the chain without destroying it.
  __link *release(const_iterator position) {
    position.link->detach();
    size_--;
    return position.link;
  }
  iterator drop(const_iterator position) {
    iterator next(position.link->next);
    std::__discard(static_cast<__owned *>(release(position)));
    return next;
  }
  void drop_all() {
    while (size_ > 0) drop(begin());
  }

  void swap_nodes(__chain &other) {
    std::swap(end_, other.end_);
    std::swap(size_, other.size_);
    close_ring();
    other.close_ring();
  }

private:
  __link end_;
  size_t size_ = 0;

  void close_ring() {
    if (size_ == 0) end_ = {&end_, &end_};
    else end_.previous->next = end_.next->previous = &end_;
  }
};

}
}
