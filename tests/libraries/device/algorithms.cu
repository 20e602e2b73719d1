// The algorithms that need no memory, in device code. Each starts from the same items.
// JUDGE: gcc
#include <algorithm>
#include <functional>
#include <numeric>

#include "../on_device.h"

struct Items {
  int in[8] = {3, 1, 4, 1, 5, 9, 2, 6}, sorted[8] = {1, 1, 2, 3, 4, 5, 6, 9}, few[3] = {1, 5, 9}, out[11] = {};

  DEVICE void show(const char *text) {
    printf("%s:", text);
    for (int item : in) printf(" %d", item);
    printf(" |");
    for (int item : out) printf(" %d", item);
    printf("\n");
  }
};

struct IsOdd {
  DEVICE bool operator()(int value) const { return value % 2; }
};

#define ALL(array) items.array, items.array + sizeof items.array / sizeof(int)
#define RUN(...) { Items items; __VA_ARGS__; items.show(#__VA_ARGS__); }

DEVICE void searching() {
  Items items;
  IsOdd odd;
  SHOW(std::all_of(ALL(few), odd) + 2 * std::any_of(ALL(in), odd) + 4 * std::none_of(ALL(in), odd));
  SHOW(std::count(ALL(in), 1) + 10 * std::count_if(ALL(in), odd));
  SHOW(std::find(ALL(in), 5) - items.in);
  SHOW(*std::find_if(ALL(in), odd) + *std::find_if_not(ALL(in), odd));
  SHOW(std::find_first_of(ALL(in), ALL(few)) - items.in);
  SHOW(std::search(ALL(in), ALL(few)) - items.in);
  SHOW(*std::adjacent_find(ALL(sorted)));
  SHOW(*std::min_element(ALL(in)) + *std::max_element(ALL(in)) + *std::minmax_element(ALL(in)).second);
  SHOW(std::clamp(12, 0, 9) + std::minmax(items.in[0], items.in[1]).first);
  SHOW(std::equal(ALL(in), items.in) + 2 * std::is_permutation(ALL(in), items.sorted));
  SHOW(*std::mismatch(ALL(few), items.sorted).first);
  SHOW(std::lexicographical_compare(ALL(sorted), ALL(few)));
  SHOW(std::is_sorted(ALL(sorted)) + *std::is_sorted_until(ALL(in)));
  SHOW(std::is_partitioned(ALL(few), odd) + 2 * std::is_heap(ALL(in)));
  SHOW(std::binary_search(ALL(sorted), 7) + 2 * std::includes(ALL(sorted), ALL(few)));
  SHOW(std::upper_bound(ALL(sorted), 1) - std::lower_bound(ALL(sorted), 1));
  SHOW(*std::equal_range(ALL(sorted), 4).second);
  SHOW(std::partition_point(ALL(few), odd) - items.few);
}

DEVICE void changing() {
  IsOdd odd;
  RUN(std::copy(ALL(in), items.out))
  RUN(std::copy_n(items.in, 2, std::copy_if(ALL(in), items.out, odd)))
  RUN(std::copy_backward(ALL(few), items.out + 11))
  RUN(std::move(ALL(few), items.out), std::move_backward(items.in, items.in + 4, items.in + 6))
  RUN(std::fill(ALL(in), 7), std::fill_n(items.out, 2, 8))
  RUN(char bytes[4]; std::fill(bytes, bytes + 4, 'a'); items.out[0] = bytes[3])
  RUN(std::generate(ALL(in), [] { return 2; }), std::generate_n(items.out, 2, [] { return 3; }))
  RUN(std::for_each(ALL(in), [](int &item) { item++; }), std::for_each_n(items.out, 2, [](int &item) { item--; }))
  RUN(std::transform(ALL(in), items.out, odd), std::transform(ALL(few), items.in, items.in, std::plus<>()))
  RUN(std::swap_ranges(ALL(few), items.in), std::iter_swap(items.in, items.out))
  RUN(std::replace(ALL(in), 1, 8), std::replace_if(ALL(in), odd, 0))
  RUN(std::remove_if(items.in, std::remove(ALL(in), 4), odd))
  RUN(std::remove_copy_if(ALL(in), std::remove_copy(ALL(in), items.out, 1), odd))
  RUN(std::unique_copy(ALL(sorted), items.out), items.in[0] = std::unique(ALL(sorted)) - items.sorted)
  RUN(std::reverse(ALL(in)), std::reverse_copy(ALL(few), items.out))
  RUN(std::rotate(items.in, items.in + 3, items.in + 8), std::rotate_copy(items.few, items.few + 1, items.few + 3, items.out))
  RUN(std::next_permutation(ALL(in)))
  RUN(std::prev_permutation(ALL(in)))
}

DEVICE void ordering() {
  RUN(std::sort(ALL(in)))
  RUN(std::sort(ALL(in), std::greater<>()))
  RUN(std::partial_sort(items.in, items.in + 3, items.in + 8))
  RUN(std::nth_element(items.in, items.in + 4, items.in + 8))
  RUN(std::partition(ALL(in), IsOdd()))
  RUN(std::make_heap(ALL(in)), std::pop_heap(ALL(in)), std::push_heap(ALL(in)), std::sort_heap(ALL(in)))
  RUN(std::merge(ALL(sorted), ALL(few), items.out))
  RUN(std::set_intersection(ALL(sorted), ALL(few), std::set_union(ALL(sorted), ALL(few), items.out)))
  RUN(std::set_symmetric_difference(ALL(sorted), ALL(few), std::set_difference(ALL(sorted), ALL(few), items.out)))
}

DEVICE void numeric() {
  Items items;
  SHOW(std::accumulate(ALL(in), 0) + std::reduce(ALL(few)));
  SHOW(std::inner_product(ALL(few), items.in, 0) + std::transform_reduce(ALL(few), items.few, 0));
  SHOW(std::gcd(12, 18) + std::lcm(4, 6));
  RUN(std::iota(ALL(out), 3))
  RUN(std::partial_sum(ALL(few), std::adjacent_difference(ALL(in), items.out)))
  RUN(std::inclusive_scan(ALL(few), std::exclusive_scan(ALL(in), items.out, 0)))
}

DEVICE void exercise() {
  searching();
  changing();
  ordering();
  numeric();
}
