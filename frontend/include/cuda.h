// CUDA's driver API. Nearly every program that includes this header uses the runtime API too, so that comes with it.
#pragma once

#define CUDA_VERSION CUDART_VERSION
#define CUDAAPI
#define CUDA_CB

// NVIDIA's helper headers offer their functions only when they see the guard of NVIDIA's own.
#define __cuda_cuda_h__

#include <cuda_runtime.h>

#include <chevronc/driver/attributes.h>
#include <chevronc/driver/results.h>
#include <chevronc/driver/symbols.h>
#include <chevronc/driver/types.h>

#include <chevronc/driver/functions.h>
