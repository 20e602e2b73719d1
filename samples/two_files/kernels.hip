// The file that defines a kernel has its stub and its handle, and registers it.
#include "kernels.h"

__global__ void increment(int *value) { ++*value; }

const void *address_of_increment() { return (const void *)increment; }
