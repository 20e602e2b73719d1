#pragma once

#ifdef __cplusplus
#include <chevronc/float16/bfloat16.h>
#endif
