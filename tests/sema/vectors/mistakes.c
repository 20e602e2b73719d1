// Vectors of different kinds do not mix without a cast, and a cast keeps the size.
// JUDGE: clang
typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef float float2 __attribute__((ext_vector_type(2)));
typedef int odd __attribute__((vector_size(6)));          // error: times a power of 2
typedef _Bool flags __attribute__((vector_size(16)));     // error: invalid vector element type

void use(ints a, floats x, float2 two) {
  x % x;                                // error: invalid operands
  a + 0.5;                              // error: invalid operands
  (long)a;                              // error: is not allowed
  two.z;                                // error: has no components 'z'
  two.xx = two;                         // error: components that repeat
  __builtin_shufflevector(a, a, 8);     // error: must be from -1 to 7
  __builtin_convertvector(two, ints);   // error: must be vectors of one length
}
