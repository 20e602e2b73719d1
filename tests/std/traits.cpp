// Type traits and numeric limits.
#include <cstdio>
#include <limits>
#include <type_traits>

using namespace std;

struct Base { int field; int method(); };
struct Derived : Base {};
struct Explicit { explicit Explicit(int); explicit operator bool() const; };
struct MoveOnly { MoveOnly(MoveOnly &&); MoveOnly &operator=(MoveOnly &&); };
enum class Small : unsigned char {};

template <class T> void describe(const char *name) {
  const bool answers[] = {is_void_v<T>, is_integral_v<T>, is_floating_point_v<T>, is_array_v<T>, is_pointer_v<T>,
                          is_reference_v<T>, is_function_v<T>, is_enum_v<T>, is_class_v<T>, is_const_v<T>,
                          is_volatile_v<T>, is_signed_v<T>, is_unsigned_v<T>, is_scalar_v<T>, is_object_v<T>,
                          is_member_function_pointer_v<T>, is_member_object_pointer_v<T>, is_trivially_copyable_v<T>,
                          is_default_constructible_v<T>, is_copy_constructible_v<T>, is_move_constructible_v<T>,
                          is_copy_assignable_v<T>, is_move_assignable_v<T>, is_destructible_v<T>,
                          is_convertible_v<T, bool>, is_convertible_v<int, T>, is_constructible_v<T, int>,
                          is_constructible_v<bool, T>, is_constructible_v<T, Derived *>};
  for (bool answer : answers) putchar(answer ? 'y' : '.');
  printf(" %s\n", name);
}
#define DESCRIBE(...) describe<__VA_ARGS__>(#__VA_ARGS__)

template <class T> void limits() {
  using L = numeric_limits<T>;
  printf("%d %d %d %d %d %d %.17g %.17g %.17g %g %g\n", L::is_signed, L::is_modulo, L::digits, L::digits10,
         L::max_digits10, L::max_exponent, double(L::min()), double(L::max()), double(L::lowest()),
         double(L::epsilon()), double(L::infinity()));
}

static_assert(is_same_v<decay_t<const int (&)[3]>, const int *> && is_same_v<decay_t<int(int)>, int (*)(int)>);
static_assert(is_same_v<common_type_t<char, short, float>, float> && is_same_v<common_type_t<Derived *, Base *>, Base *>);
static_assert(is_same_v<make_unsigned_t<const long long>, const unsigned long long>);
static_assert(is_same_v<underlying_type_t<Small>, unsigned char> && is_same_v<remove_pointer_t<int *const>, int>);
static_assert(is_same_v<invoke_result_t<int (Base::*)(), Derived &>, int> && !is_invocable_v<int (*)(int), Base>);
static_assert(extent_v<int[2][3], 1> == 3 && rank_v<int[2][3]> == 2);
static_assert(conjunction_v<true_type, negation<false_type>> && disjunction_v<false_type, true_type>);

int main() {
  DESCRIBE(void); DESCRIBE(bool); DESCRIBE(const unsigned); DESCRIBE(volatile double); DESCRIBE(int[3]);
  DESCRIBE(Base *); DESCRIBE(int &); DESCRIBE(const int &); DESCRIBE(int &&); DESCRIBE(int(int)); DESCRIBE(Small);
  DESCRIBE(Base); DESCRIBE(Explicit); DESCRIBE(MoveOnly); DESCRIBE(int Base::*); DESCRIBE(int (Base::*)());
  limits<bool>(); limits<char>(); limits<unsigned short>(); limits<int>(); limits<const long>();
  limits<unsigned long long>(); limits<float>(); limits<double>();
}
