// The runtime API and the device's functions. Every CUDA source includes this header implicitly.
#pragma once

#define __CUDA_RUNTIME_H__

#include <chevronc/runtime.h>
#include <cuda_runtime_api.h>
