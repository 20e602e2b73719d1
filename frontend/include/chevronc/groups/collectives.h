// Reductions and scans over a tile or a coalesced group.
#pragma once

#include <chevronc/groups/groups.h>

#if defined(__CUDA__) || defined(__HIP__)
namespace cooperative_groups {

// Unlike those of `std`, `less` and `greater` give the lesser and the greater value.
#define __CHEVRONC_OPERATION(name, result) \
  template <class T> struct name { __CHEVRONC_DEVICE T operator()(T a, T b) const { return result; } };
__CHEVRONC_OPERATION(plus, a + b)
__CHEVRONC_OPERATION(less, b < a ? b : a)
__CHEVRONC_OPERATION(greater, a < b ? b : a)
__CHEVRONC_OPERATION(bit_and, a & b)
__CHEVRONC_OPERATION(bit_or, a | b)
__CHEVRONC_OPERATION(bit_xor, a ^ b)
#undef __CHEVRONC_OPERATION

template <class Group, class T, class Operation = plus<T>>
__CHEVRONC_DEVICE T inclusive_scan(const Group &group, T value, Operation operation = Operation()) {
  for (unsigned int distance = 1; distance < group.size(); distance *= 2) {
    const T earlier = group.shfl_up(value, distance);
    if (group.thread_rank() >= distance) value = operation(earlier, value);
  }
  return value;
}

template <class Group, class T, class Operation = plus<T>>
__CHEVRONC_DEVICE T exclusive_scan(const Group &group, T value, Operation operation = Operation()) {
  const T earlier = group.shfl_up(cooperative_groups::inclusive_scan(group, value, operation), 1);
  return group.thread_rank() == 0 ? T() : earlier;
}

template <unsigned int Size, class T, class Operation>
__CHEVRONC_DEVICE T reduce(const thread_block_tile<Size> &tile, T value, Operation operation) {
  for (unsigned int bit = Size / 2; bit > 0; bit /= 2) value = operation(value, tile.shfl_xor(value, bit));
  return value;
}

template <class T, class Operation>
__CHEVRONC_DEVICE T reduce(const coalesced_group &group, T value, Operation operation) {
  return group.shfl(cooperative_groups::inclusive_scan(group, value, operation), group.size() - 1);
}

}
#endif
