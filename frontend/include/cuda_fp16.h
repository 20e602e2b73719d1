#pragma once

#define __CUDA_FP16_H__

#ifdef __cplusplus
#include <chevronc/float16/half.h>
#else
typedef struct { unsigned short x; } __half_raw;
typedef struct __attribute__((aligned(4))) { unsigned short x, y; } __half2_raw;
#endif
