// JUDGE: clang
struct Big { long parts[3]; };

void misuse(int number, const int fixed, Big big, float real) {
  __builtin_isnan(number);                              // error: must be a float
  __builtin_isless(number, number);                     // error: must be a float
  __builtin_clzg(number);                               // error: must be an unsigned integer
  __builtin_add_overflow(1, 2, &fixed);                 // error: must be a pointer to an integer that is not const
  __builtin_add_overflow(real, 2, &number);             // error: must be an integer
  __builtin_mul_overflow(1, 2);                         // error: too few arguments
  __builtin_launder(number);                            // error: must be a pointer to an object
  __builtin_frame_address(number);                      // error: is not a constant expression
  __builtin_object_size(&number, 4);                    // error: must be from 0 to 3
  __atomic_store_n(&fixed, 1, __ATOMIC_RELAXED);        // error: must be a pointer to an object that is not const
  __atomic_load_n(&big, __ATOMIC_RELAXED);              // error: must be a pointer to an integer or a pointer
  __atomic_fetch_or(&real, 1, __ATOMIC_RELAXED);        // error: must be a pointer to an integer or a pointer
  static_assert(__builtin_clz(0) == 32, "");            // error: not a constant expression
  static_assert(__builtin_memcmp("a", "a", 3) == 0, ""); // error: not a constant expression
}
