// The interface that all maps and sets share, over an index that is a `__tree` or a `__table`.
#pragma once

#include <chevronc/std/nodes/chain.h>

namespace std {
inline namespace __chevronc {

template <class Key, class Item> const Key &__key_of(const Item &item) {
  if constexpr (is_same_v<Key, Item>) return item;
  else return item.first;
}

// A lambda cannot be assigned, and a container that compares with one must still be movable.
template <class T> void __swap_if_assignable(T &a, T &b) {
  if constexpr (is_move_assignable_v<T>) std::swap(a, b);
}

enum class __keys { unique, repeated };

template <class Index, __keys Keys> class __keyed : public Index {
  using Key = typename Index::key_type;
  using Item = typename Index::value_type;
  using Node = typename Index::__owned;

  // Discards a new node unless it is taken over.
  struct pending {
    Node *node;
    ~pending() {
      if (node) std::__discard(node);
    }
  };

  __keyed &unconst() const { return const_cast<__keyed &>(*this); }

public:
  using iterator = typename Index::iterator;
  using const_iterator = typename Index::const_iterator;
  using __inserted = conditional_t<Keys == __keys::unique, pair<iterator, bool>, iterator>;

  __keyed() {}
  explicit __keyed(const typename Index::__settings &settings) : Index(settings) {}
  template <class... Functions>
  explicit __keyed(size_t buckets, const Functions &...functions) : Index(buckets, functions...) {}
  template <class It, class... Settings, class = __category_tag<It>>
  __keyed(It first, It last, const Settings &...settings) : Index(settings...) {
    insert(first, last);
  }
  __keyed(initializer_list<Item> items) { insert(items); }
  __keyed(const __keyed &other) : Index(other.settings()) { insert(other.begin(), other.end()); }
  __keyed(__keyed &&other) noexcept : Index(other.settings()) { swap(other); }

  __keyed &operator=(const __keyed &other) { return __keyed(other).swap(*this), *this; }
  __keyed &operator=(__keyed &&other) noexcept { return __keyed(std::move(other)).swap(*this), *this; }
  void swap(__keyed &other) {
    this->swap_nodes(other);
    this->swap_index(other);
  }

  iterator find(const Key &key) { return this->first_with(key); }
  const_iterator find(const Key &key) const { return unconst().find(key); }
  pair<iterator, iterator> equal_range(const Key &key) { return this->run_of(key); }
  pair<const_iterator, const_iterator> equal_range(const Key &key) const { return unconst().equal_range(key); }
  size_t count(const Key &key) const {
    auto run = equal_range(key);
    return std::distance(run.first, run.second);
  }

  template <class... Arguments> __inserted emplace(Arguments &&...arguments) {
    pending made{std::__create<Node>(static_cast<Arguments &&>(arguments)...)};
    if constexpr (Keys == __keys::unique) {
      iterator found = find(std::__key_of<Key>(made.node->value));
      if (found != this->end()) return {found, false};
      return {this->link(std::exchange(made.node, nullptr)), true};
    } else {
      return this->link(std::exchange(made.node, nullptr));
    }
  }
  template <class... Arguments> iterator emplace_hint(const_iterator, Arguments &&...arguments) {
    if constexpr (Keys == __keys::unique) return emplace(static_cast<Arguments &&>(arguments)...).first;
    else return emplace(static_cast<Arguments &&>(arguments)...);
  }
  __inserted insert(const Item &item) { return emplace(item); }
  __inserted insert(Item &&item) { return emplace(std::move(item)); }
  iterator insert(const_iterator hint, Item item) { return emplace_hint(hint, std::move(item)); }
  template <class It, class = __category_tag<It>> void insert(It first, It last) {
    for (; first != last; ++first) emplace(*first);
  }
  void insert(initializer_list<Item> items) { insert(items.begin(), items.end()); }

  iterator erase(const_iterator position) {
    this->unlink(position.link);
    return this->drop(position);
  }
  iterator erase(const_iterator first, const_iterator last) {
    while (first != last) first = erase(first);
    return iterator(last.link);
  }
  size_t erase(const Key &key) {
    const size_t old_size = this->size();
    auto run = equal_range(key);
    erase(run.first, run.second);
    return old_size - this->size();
  }
  void clear() {
    this->drop_all();
    this->forget_all();
  }
};

// What a map with unique keys adds.
template <class Index> class __mapping : public __keyed<Index, __keys::unique> {
  using Key = typename Index::key_type;
  using Item = typename Index::value_type;

public:
  using mapped_type = typename Item::second_type;
  using iterator = typename Index::iterator;
  using __keyed<Index, __keys::unique>::__keyed;

  template <class K = Key, class... Arguments> pair<iterator, bool> try_emplace(K &&key, Arguments &&...arguments) {
    iterator found = this->find(key);
    if (found != this->end()) return {found, false};
    return {this->link(std::__create<typename Index::__owned>(__identity<Item>(), static_cast<K &&>(key),
                                                              static_cast<Arguments &&>(arguments)...)),
            true};
  }
  pair<iterator, bool> insert_or_assign(Key key, mapped_type value) {
    auto result = try_emplace(std::move(key), std::move(value));
    if (!result.second) result.first->second = std::move(value);
    return result;
  }

  mapped_type &operator[](const Key &key) { return try_emplace(key).first->second; }
  mapped_type &operator[](Key &&key) { return try_emplace(std::move(key)).first->second; }
  mapped_type &at(const Key &key) {
    iterator found = this->find(key);
    if (found == this->end()) throw out_of_range("map::at");
    return found->second;
  }
  const mapped_type &at(const Key &key) const { return const_cast<__mapping *>(this)->at(key); }
};

// Whether two unordered containers with unique keys hold the same items.
template <class Container> bool __same_items(const Container &a, const Container &b) {
  for (const auto &item : a) {
    auto found = b.find(std::__key_of<typename Container::key_type>(item));
    if (found == b.end() || !(*found == item)) return false;
  }
  return a.size() == b.size();
}

}
}
