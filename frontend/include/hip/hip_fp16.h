#pragma once

#ifdef __cplusplus
#include <chevronc/float16/half.h>
#endif
