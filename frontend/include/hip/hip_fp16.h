#pragma once

#include <chevronc/float16/half.h>
