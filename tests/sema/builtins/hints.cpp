// The built-ins that pass a value through, or ask about an expression.
#include <stdio.h>

struct Odd {
  int before, numbers[3], after;
  void operator&() const = delete;
};
union Either {};
enum Colour { red };

constexpr int seven = 7;
static_assert(*__builtin_launder(&seven) == 7 && __builtin_expect(seven, 0) == 7, "");
static_assert(__builtin_constant_p(seven + 1) && __builtin_constant_p("text"), "");

int main(int count, char **) {
  Odd odd = {1, {2, 3, 4}, 5};
  __builtin_prefetch(odd.numbers + count++, 1, 2);
  int *first = (int *)__builtin_assume_aligned(__builtin_addressof(odd), 4);
  printf("%d %d %ld\n", *first, count, __builtin_expect_with_probability(count, 1, 0.5));
  printf("%d %d\n", __builtin_constant_p(count++), __builtin_constant_p(&seven));
  printf("%zu %zu %zu\n", __builtin_object_size(&odd.numbers[1], 0), __builtin_object_size(&odd.numbers[1], 1),
         __builtin_object_size(odd.numbers, 2));
  printf("%d %d %d %d %d %d\n", __builtin_classify_type(1), __builtin_classify_type(1.0), __builtin_classify_type(first),
         __builtin_classify_type(odd), __builtin_classify_type(Either()), __builtin_classify_type(&Odd::after));
  char *scratch = (char *)__builtin_alloca(count);
  scratch[1] = 3;
  printf("%d %d %d\n", scratch[1], (char *)__builtin_frame_address(0) > scratch, __builtin_return_address(0) != 0);
  __builtin_ia32_pause();
}
