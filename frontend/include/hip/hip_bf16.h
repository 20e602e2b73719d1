#pragma once

#include <hip/hip_common.h>

#ifdef __cplusplus
#if !defined(__CUDA__) && !defined(__CUDA_FP16_TYPES_EXIST__)
#define __CHEVRONC_HIP_FLOAT16
#endif
#include <chevronc/float16/bfloat16.h>
#endif
