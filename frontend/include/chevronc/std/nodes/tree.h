// The index of the ordered maps and sets.
#pragma once

#include <chevronc/std/nodes/balance.h>
#include <chevronc/std/nodes/keyed.h>

namespace std {
inline namespace __chevronc {

template <class Key, class Item, class Less> class __tree : public __chain<Item, __branch> {
public:
  using key_type = Key;
  using key_compare = Less;
  using iterator = __node_iterator<Item, __branch>;
  using const_iterator = __node_iterator<const Item, __branch>;

  Less key_comp() const { return less_; }

  iterator lower_bound(const Key &key) { return first_where_not([&](const Key &other) { return less_(other, key); }); }
  iterator upper_bound(const Key &key) { return first_where_not([&](const Key &other) { return !less_(key, other); }); }
  const_iterator lower_bound(const Key &key) const { return const_cast<__tree *>(this)->lower_bound(key); }
  const_iterator upper_bound(const Key &key) const { return const_cast<__tree *>(this)->upper_bound(key); }

protected:
  using __settings = Less;

  explicit __tree(const Less &less = Less()) : less_(less) {}
  const Less &settings() const { return less_; }

  iterator first_with(const Key &key) {
    iterator found = lower_bound(key);
    return found == this->end() || less_(key, key_at(found.link)) ? this->end() : found;
  }
  pair<iterator, iterator> run_of(const Key &key) { return {lower_bound(key), upper_bound(key)}; }

  // Of two neighbours in the chain, the later has no lesser child or the earlier has no greater one.
  iterator link(__branch *node) {
    const iterator after = upper_bound(key_at(node));
    __branch *later = after == this->end() ? nullptr : static_cast<__branch *>(after.link);
    if (this->empty() || (later && !later->children[0])) shape_.attach(node, later, 0);
    else shape_.attach(node, static_cast<__branch *>(after.link->previous), 1);
    return this->adopt(node, after);
  }
  void unlink(__link *node) { shape_.detach(static_cast<__branch *>(node)); }
  void forget_all() { shape_.root = nullptr; }
  void swap_index(__tree &other) {
    std::swap(shape_, other.shape_);
    std::__swap_if_assignable(less_, other.less_);
  }

private:
  __balanced_tree shape_;
  Less less_;

  static const Key &key_at(__link *node) { return std::__key_of<Key>(*iterator(node)); }

  template <class Before> iterator first_where_not(Before before) {
    iterator found = this->end();
    // Keys that come in order, as they do in a copy, need no search.
    if (this->empty() || before(key_at(found.link->previous))) return found;
    for (__branch *node = shape_.root; node;) {
      const bool go_right = before(key_at(node));
      if (!go_right) found = iterator(node);
      node = node->children[go_right];
    }
    return found;
  }
};

}
}
