// libstdc++'s inline functions report a failure by calling into its shared library, which a device does not have.
// These overloads end the kernel instead, so that `array::at` and its like can run there.
#pragma once

#include <chevronc/qualifiers.h>

#define __CHEVRONC_FAILURE(name) \
  template <class... Details> __CHEVRONC_DEVICE __attribute__((noreturn)) void name(Details...) { __builtin_trap(); }

namespace std {
__CHEVRONC_FAILURE(__glibcxx_assert_fail)
__CHEVRONC_FAILURE(__throw_bad_alloc)
__CHEVRONC_FAILURE(__throw_bad_array_new_length)
__CHEVRONC_FAILURE(__throw_bad_function_call)
__CHEVRONC_FAILURE(__throw_length_error)
__CHEVRONC_FAILURE(__throw_logic_error)
__CHEVRONC_FAILURE(__throw_out_of_range)
__CHEVRONC_FAILURE(__throw_out_of_range_fmt)
}

#undef __CHEVRONC_FAILURE
