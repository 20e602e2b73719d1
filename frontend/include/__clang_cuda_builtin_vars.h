// clang's name for the header that declares `threadIdx` and its kin.
#pragma once
#if defined(__CUDA__) || defined(__HIP__)
#include <chevronc/device_builtins.h>
#endif
