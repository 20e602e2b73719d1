// The driver API is not provided. Nearly every program that includes this header uses only the runtime's.
#pragma once

#define CUDA_VERSION CUDART_VERSION

#include <cuda_runtime.h>
