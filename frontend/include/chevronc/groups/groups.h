// Cooperative groups: the grid, a block, and groups of lanes within one warp.
#pragma once

#include <chevronc/runtime.h>

#if defined(__CUDA__) || defined(__HIP__)
namespace cooperative_groups {

// Any group within a block, for code that learns which kind only at run time.
class thread_group {
protected:
  __chevronc_lanes lanes_;  // None for a whole block.
  unsigned int size_;
  unsigned int rank_;

public:
  __CHEVRONC_DEVICE thread_group(__chevronc_lanes lanes, unsigned int size, unsigned int rank)
      : lanes_(lanes), size_(size), rank_(rank) {}

  __CHEVRONC_DEVICE unsigned int size() const { return size_; }
  __CHEVRONC_DEVICE unsigned int num_threads() const { return size_; }
  __CHEVRONC_DEVICE unsigned int thread_rank() const { return rank_; }
  __CHEVRONC_DEVICE void sync() const { lanes_ ? __chevronc_warp_barrier(lanes_) : __syncthreads(); }

  // The lanes of the caller's tile, when this group is cut into tiles of `size` threads.
  __CHEVRONC_DEVICE __chevronc_lanes __tile_lanes(unsigned int size) const {
    assert(size != 0 && size <= warpSize && (size & (size - 1)) == 0);
    const unsigned int first = rank_ - rank_ % size, count = size_ - first < size ? size_ - first : size;
    if (!lanes_) return ~0ULL >> (64 - count) << first % warpSize;
    __chevronc_lanes from_first = lanes_;
    for (unsigned int i = 0; i < first; i++) from_first &= from_first - 1;
    __chevronc_lanes after_last = from_first;
    for (unsigned int i = 0; i < count; i++) after_last &= after_last - 1;
    return from_first ^ after_last;
  }
};

class thread_block : public thread_group {
public:
  __CHEVRONC_DEVICE thread_block() : thread_group(0, size(), thread_rank()) {}

  static __CHEVRONC_DEVICE unsigned int size() { return blockDim.x * blockDim.y * blockDim.z; }
  static __CHEVRONC_DEVICE unsigned int num_threads() { return size(); }
  static __CHEVRONC_DEVICE unsigned int thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  static __CHEVRONC_DEVICE dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  static __CHEVRONC_DEVICE dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  static __CHEVRONC_DEVICE dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  static __CHEVRONC_DEVICE dim3 group_dim() { return dim_threads(); }
  static __CHEVRONC_DEVICE void sync() { __syncthreads(); }
};

struct grid_group {
  using Count = unsigned long long;

  static __CHEVRONC_DEVICE Count num_blocks() { return Count(gridDim.x) * gridDim.y * gridDim.z; }
  static __CHEVRONC_DEVICE Count block_rank() {
    return (Count(blockIdx.z) * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static __CHEVRONC_DEVICE Count size() { return num_blocks() * thread_block::size(); }
  static __CHEVRONC_DEVICE Count num_threads() { return size(); }
  static __CHEVRONC_DEVICE Count thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static __CHEVRONC_DEVICE dim3 block_index() { return thread_block::group_index(); }
  static __CHEVRONC_DEVICE dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  static __CHEVRONC_DEVICE dim3 group_dim() { return dim_blocks(); }

  template <bool Supported = false> static __device__ void sync() {
    static_assert(Supported, "synchronising a whole grid is not supported");
  }
};

// Any set of lanes in a warp. `Group` says which lane has which rank.
template <class Group> class __lane_group : public thread_group {
  __CHEVRONC_DEVICE const Group &self() const { return static_cast<const Group &>(*this); }

public:
  using thread_group::thread_group;

  __CHEVRONC_DEVICE void sync() const { __chevronc_warp_barrier(lanes_); }
  __CHEVRONC_DEVICE int any(int predicate) const { return __chevronc_vote_any(lanes_, predicate); }
  __CHEVRONC_DEVICE int all(int predicate) const { return __chevronc_vote_all(lanes_, predicate); }
  __CHEVRONC_DEVICE __chevronc_mask ballot(int predicate) const {
    return self().__ranks_of(__chevronc_vote_ballot(lanes_, predicate));
  }
  template <class T> __CHEVRONC_DEVICE __chevronc_mask match_any(T value) const {
    return self().__ranks_of(__chevronc_match_any(lanes_, +value));
  }

  // A value of any type travels as 32-bit words.
  template <class T> __CHEVRONC_DEVICE T shfl(T value, unsigned int rank) const {
    static_assert(__is_trivially_copyable(T), "only a trivially copyable value can be shuffled");
    constexpr unsigned int count = (sizeof(T) + 3) / 4;
    const int lane = self().__lane_of(rank % size_);
    unsigned int words[count] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    for (unsigned int i = 0; i < count; i++) words[i] = __chevronc_shuffle_index(lanes_, words[i], lane, warpSize);
    __builtin_memcpy(&value, words, sizeof(T));
    return value;
  }
  template <class T> __CHEVRONC_DEVICE T shfl_down(T value, unsigned int distance) const {
    return shfl(value, distance < size_ - rank_ ? rank_ + distance : rank_);
  }
  template <class T> __CHEVRONC_DEVICE T shfl_up(T value, unsigned int distance) const {
    return shfl(value, distance <= rank_ ? rank_ - distance : rank_);
  }

  // The threads of this group that hold the caller's value.
  template <class T> __CHEVRONC_DEVICE __chevronc_lanes __lanes_with(T value) const {
    return __chevronc_match_any(lanes_, +value);
  }
};

class coalesced_group : public __lane_group<coalesced_group> {
public:
  __CHEVRONC_DEVICE explicit coalesced_group(__chevronc_lanes lanes)
      : __lane_group(lanes, __popcll(lanes), __popcll(lanes & ((1ULL << __lane_id()) - 1))) {}

  __CHEVRONC_DEVICE int __lane_of(unsigned int rank) const {
    __chevronc_lanes rest = lanes_;
    for (; rank > 0; rank--) rest &= rest - 1;
    return __builtin_ctzll(rest);
  }
  __CHEVRONC_DEVICE __chevronc_lanes __ranks_of(__chevronc_lanes lanes) const {
    __chevronc_lanes ranks = 0;
    for (__chevronc_lanes rest = lanes_, bit = 1; rest; rest &= rest - 1, bit <<= 1) {
      if (lanes & rest & -rest) ranks |= bit;
    }
    return ranks;
  }
};

template <unsigned int Size, class Parent = void> class thread_block_tile;

template <unsigned int Size> class thread_block_tile<Size, void> : public __lane_group<thread_block_tile<Size>> {
  static_assert(Size != 0 && (Size & (Size - 1)) == 0, "the size of a tile must be a power of two");
  static_assert(Size <= 8 * sizeof(__chevronc_mask), "tiles larger than a warp are not supported");

  unsigned int tile_rank_;
  unsigned int tile_count_;

  static __CHEVRONC_DEVICE unsigned int first_lane() { return __lane_id() & ~(Size - 1); }

public:
  __CHEVRONC_DEVICE explicit thread_block_tile(const thread_group &parent)
      : __lane_group<thread_block_tile>(parent.__tile_lanes(Size), Size, thread_rank()),
        tile_rank_(parent.thread_rank() / Size), tile_count_((parent.size() + Size - 1) / Size) {}

  static constexpr unsigned int size() { return Size; }
  static constexpr unsigned int num_threads() { return Size; }
  static __CHEVRONC_DEVICE unsigned int thread_rank() { return thread_block::thread_rank() % Size; }
  __CHEVRONC_DEVICE unsigned int meta_group_rank() const { return tile_rank_; }
  __CHEVRONC_DEVICE unsigned int meta_group_size() const { return tile_count_; }

  template <class T> __CHEVRONC_DEVICE T shfl_xor(T value, unsigned int bits) const {
    return this->shfl(value, thread_rank() ^ bits);
  }

  __CHEVRONC_DEVICE int __lane_of(unsigned int rank) const { return first_lane() + rank; }
  __CHEVRONC_DEVICE __chevronc_lanes __ranks_of(__chevronc_lanes lanes) const { return lanes >> first_lane(); }
};

template <unsigned int Size, class Parent> class thread_block_tile : public thread_block_tile<Size> {
public:
  __CHEVRONC_DEVICE explicit thread_block_tile(const Parent &parent)
      : thread_block_tile<Size>(static_cast<const thread_group &>(parent)) {}
};

__CHEVRONC_DEVICE grid_group this_grid() { return grid_group(); }
__CHEVRONC_DEVICE thread_block this_thread_block() { return thread_block(); }
__CHEVRONC_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__chevronc_active_lanes()); }

template <unsigned int Size, class Parent>
__CHEVRONC_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
  return thread_block_tile<Size, Parent>(parent);
}
__CHEVRONC_DEVICE coalesced_group tiled_partition(const thread_group &parent, unsigned int size) {
  return coalesced_group(parent.__tile_lanes(size));
}
template <class Group, class Label>
__CHEVRONC_DEVICE coalesced_group labeled_partition(const Group &group, Label label) {
  return coalesced_group(group.__lanes_with(label));
}
template <class Group> __CHEVRONC_DEVICE coalesced_group binary_partition(const Group &group, bool side) {
  return labeled_partition(group, side);
}

template <class Group> __CHEVRONC_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> __CHEVRONC_DEVICE void synchronize(const Group &group) { group.sync(); }
template <class Group> __CHEVRONC_DEVICE auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> __CHEVRONC_DEVICE auto group_size(const Group &group) { return group.size(); }

}
#endif
