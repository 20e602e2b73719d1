#pragma once

#define __CUDA_BF16_H__

#ifdef __cplusplus
#include <chevronc/float16/bfloat16.h>
#else
typedef struct { unsigned short x; } __nv_bfloat16_raw;
typedef struct __attribute__((aligned(4))) { unsigned short x, y; } __nv_bfloat162_raw;
#endif
