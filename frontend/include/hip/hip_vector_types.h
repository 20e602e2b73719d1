#pragma once

#include <hip/hip_common.h>

#include <chevronc/vectors.h>
