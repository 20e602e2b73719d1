// In C++, abs() has overloads that glibc's header lacks. Without them abs(0.5) would quietly be zero.
#pragma once

#include_next <stdlib.h>

#ifdef __cplusplus
#include <chevronc/abs.h>
#endif
