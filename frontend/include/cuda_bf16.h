#pragma once

#include <chevronc/float16/bfloat16.h>
