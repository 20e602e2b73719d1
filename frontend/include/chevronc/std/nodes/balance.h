// The shape of an AVL tree, which does not depend on what the nodes hold.
#pragma once

#include <chevronc/std/nodes/chain.h>

namespace std {
inline namespace __chevronc {

struct __branch : __link {
  __branch *parent;
  __branch *children[2];  // The lesser side, then the greater.
  int height;
};

struct __balanced_tree {
  __branch *root = nullptr;

  // Hangs a new leaf under `parent`, which is null in an empty tree.
  void attach(__branch *leaf, __branch *parent, int side) {
    leaf->parent = parent;
    (parent ? parent->children[side] : root) = leaf;
    measure(leaf);
    rebalance(parent);
  }

  void detach(__branch *node) {
    if (!node->children[0] || !node->children[1]) return rebalance(bypass(node));
    // The next node in order has no lesser child, so it can leave its own place and take this one.
    __branch *heir = static_cast<__branch *>(node->next);
    __branch *lowest = bypass(heir);
    replace(node, heir);
    heir->height = node->height;
    set_child(heir, 0, node->children[0]);
    set_child(heir, 1, node->children[1]);
    rebalance(lowest == node ? heir : lowest);
  }

private:
  static int height(const __branch *node) { return node ? node->height : 0; }
  static int lean(const __branch *node) { return height(node->children[1]) - height(node->children[0]); }
  static void measure(__branch *node) {
    node->height = 1 + std::max(height(node->children[0]), height(node->children[1]));
  }
  static void set_child(__branch *node, int side, __branch *child) {
    node->children[side] = child;
    if (child) child->parent = node;
  }

  void replace(__branch *node, __branch *other) {
    __branch *parent = node->parent;
    (parent ? parent->children[parent->children[1] == node] : root) = other;
    if (other) other->parent = parent;
  }

  // Takes out a node that has at most one child, and returns its parent.
  __branch *bypass(__branch *node) {
    replace(node, node->children[node->children[0] ? 0 : 1]);
    return node->parent;
  }

  // Lifts the child on `side` into the place of `node`, and returns it.
  __branch *rotate(__branch *node, int side) {
    __branch *child = node->children[side];
    replace(node, child);
    set_child(node, side, child->children[!side]);
    set_child(child, !side, node);
    measure(node);
    measure(child);
    return child;
  }

  // Nothing above a subtree changes unless its height does.
  void rebalance(__branch *node) {
    for (; node; node = node->parent) {
      const int before = node->height;
      measure(node);
      const int excess = lean(node), side = excess > 0;
      if (excess <= -2 || excess >= 2) {
        if (lean(node->children[side]) * excess < 0) rotate(node->children[side], !side);
        node = rotate(node, side);
      }
      if (node->height == before) return;
    }
  }
};

}
}
