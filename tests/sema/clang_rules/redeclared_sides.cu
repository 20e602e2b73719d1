// Every declaration of a function for both sides must say so, and a specialisation must match its template.
// FLAGS: -cc1 
#include "../clang_cuda.h"
__host__ __device__ int both();
int both();  // error: __host__ function 'both' cannot overload __host__ __device__ function 'both'
__device__ int device_first();
__host__ __device__ int device_first();  // error: cannot overload __device__ function
int each();
__device__ int each();

template <class T> __device__ T scale(T value) { return value; }
template __device__ int scale(int);
template long scale(long);  // error: no function template 'scale' matches
template <class T> constexpr T twice(T value) { return value + value; }
template int twice(int);
