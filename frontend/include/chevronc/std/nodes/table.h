// The index of the unordered maps and sets. The nodes of a bucket are neighbours in the chain, and so are equal keys.
#pragma once

#include <chevronc/std/nodes/keyed.h>
#include <vector>

namespace std {
inline namespace __chevronc {

struct __hashed_link : __link { size_t hash; };

template <class Key, class Item, class Hash, class Equal> class __table : public __chain<Item, __hashed_link> {
public:
  using key_type = Key;
  using hasher = Hash;
  using key_equal = Equal;
  using iterator = __node_iterator<Item, __hashed_link>;

  size_t bucket_count() const { return buckets_.size(); }
  float load_factor() const { return this->empty() ? 0 : float(this->size()) / bucket_count(); }
  void reserve(size_t count) { rehash(count); }

  void rehash(size_t count) {
    if (count <= bucket_count()) return;
    while ((size_t(1) << bits_) < count) bits_++;
    buckets_.assign(size_t(1) << bits_, nullptr);
    // Each node goes from the back of the chain to its front part, which keeps equal keys in order.
    for (size_t left = this->size(); left > 0; left--) place(this->release(--this->end()), this->end());
  }

protected:
  struct __settings {
    Hash hash;
    Equal equal;
  };

  explicit __table(const __settings &settings = __settings()) : settings_(settings) {}
  explicit __table(size_t count, const Hash &hash = Hash(), const Equal &equal = Equal()) : settings_{hash, equal} {
    rehash(count);
  }
  const __settings &settings() const { return settings_; }

  iterator first_with(const Key &key) { return first_with(key, settings_.hash(key)); }
  pair<iterator, iterator> run_of(const Key &key) {
    iterator first = first_with(key), last = first;
    while (last != this->end() && settings_.equal(key_at(last.link), key)) ++last;
    return {first, last};
  }

  iterator link(__hashed_link *node) {
    rehash(this->size() + 1);
    node->hash = settings_.hash(key_at(node));
    return place(node, first_with(key_at(node), node->hash));
  }
  void unlink(__link *node) {
    const size_t bucket = bucket_of(hash_at(node));
    if (buckets_[bucket] == node) buckets_[bucket] = is_in(node->next, bucket) ? node->next : nullptr;
  }
  void forget_all() { buckets_.clear(), bits_ = 3; }
  void swap_index(__table &other) {
    buckets_.swap(other.buckets_);
    std::swap(bits_, other.bits_);
    std::__swap_if_assignable(settings_, other.settings_);
  }

private:
  vector<__link *> buckets_;  // The first node of each.
  int bits_ = 3;
  __settings settings_;

  static const Key &key_at(__link *node) { return std::__key_of<Key>(*iterator(node)); }
  static size_t hash_at(__link *node) { return static_cast<__hashed_link *>(node)->hash; }

  // Multiplying by the golden ratio spreads hashes that differ in few bits, as those of integers do.
  size_t bucket_of(size_t hash) const { return hash * 0x9e3779b97f4a7c15 >> (64 - bits_); }
  bool is_in(__link *node, size_t bucket) { return node != this->end().link && bucket_of(hash_at(node)) == bucket; }

  iterator first_with(const Key &key, size_t hash) {
    if (this->empty()) return this->end();
    const size_t bucket = bucket_of(hash);
    for (__link *node = buckets_[bucket]; node && is_in(node, bucket); node = node->next) {
      if (hash_at(node) == hash && settings_.equal(key_at(node), key)) return iterator(node);
    }
    return this->end();
  }

  // Puts a node before its `twin` with an equal key, or first in its bucket if that is `end()`.
  iterator place(__link *node, iterator twin) {
    __link *&head = buckets_[bucket_of(hash_at(node))];
    const iterator before = twin != this->end() ? twin : head ? iterator(head) : this->begin();
    if (!head || head == before.link) head = node;
    return this->adopt(node, before);
  }
};

}
}
