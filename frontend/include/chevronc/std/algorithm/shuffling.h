// Shuffles. A seeded engine gives the order that it gives with libstdc++.
#pragma once

#include <chevronc/std/algorithm/basics.h>
#include <chevronc/std/random/draw.h>
#include <cstdlib>

namespace std {
inline namespace __chevronc {

template <class It, class Engine> void shuffle(It first, It last, Engine &&engine) {
  const uint64_t size = last - first;
  if (size == 0) return;
  uint64_t next = 1;
  // If one draw has room for two positions, it supplies both.
  const bool in_pairs = uint64_t(engine.max() - engine.min()) / size >= size;
  if (in_pairs && size % 2 == 0) std::iter_swap(first + next++, first + std::__draw_up_to(engine, 1));
  for (; in_pairs && next < size; next += 2) {
    const uint64_t both = std::__draw_up_to(engine, (next + 1) * (next + 2) - 1);
    std::iter_swap(first + next, first + both / (next + 2));
    std::iter_swap(first + (next + 1), first + both % (next + 2));
  }
  for (; next < size; next++) std::iter_swap(first + next, first + std::__draw_up_to(engine, next));
}

template <class It, class Below> void random_shuffle(It first, It last, Below &&below) {
  for (ptrdiff_t next = 1; next < last - first; next++) std::iter_swap(first + next, first + below(next + 1));
}
template <class It> void random_shuffle(It first, It last) {
  std::random_shuffle(first, last, [](ptrdiff_t limit) { return rand() % limit; });
}

}
}
