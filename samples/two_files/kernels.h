// What main.hip knows of kernels.hip.
#pragma once
#include <hip/hip_runtime.h>

__global__ void increment(int *value);

const void *address_of_increment();
