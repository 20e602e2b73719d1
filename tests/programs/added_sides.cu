// A definition may add the device to a function that was declared with no marker.
// Each call has a worse match that is `__device__`, which would win if the better one stayed on the host.
#include <stdio.h>

int plain(int *);
template <class T> int generic(T *);
template <class T> int used_early(T *);
int on_the_host(int *data) { return used_early(data); }

class Secret {
    int value = 1;
    template <class T> friend int befriended(Secret, T *);
};

struct Members {
    template <class T> int generic(T *);
    __device__ int generic(const void *) { return 2; }
};

template <class T> struct Box {
    int plain(T *);
    template <class U> int generic(U *);
    __device__ int plain(const void *) { return 2; }
    __device__ int generic(const void *) { return 2; }
};

__host__ __device__ int plain(int *) { return 1; }
template <class T> __host__ __device__ int generic(T *) { return 1; }
template <class T> __host__ __device__ int used_early(T *) { return 1; }
template <class T> __host__ __device__ int befriended(Secret secret, T *) { return secret.value; }
template <class T> __host__ __device__ int Members::generic(T *) { return 1; }
template <class T> __host__ __device__ int Box<T>::plain(T *) { return 1; }
template <class T> template <class U> __host__ __device__ int Box<T>::generic(U *) { return 1; }

__device__ int plain(const void *) { return 2; }
__device__ int generic(const void *) { return 2; }
__device__ int used_early(const void *) { return 2; }
__device__ int befriended(Secret, const void *) { return 2; }

__global__ void choose(int *data) {
    printf("free: %d %d %d %d\n", plain(data), generic(data), used_early(data), befriended(Secret(), data));
    printf("members: %d %d %d\n", Members().generic(data), Box<int>().plain(data), Box<int>().generic(data));
}

int main() {
    choose<<<1, 1>>>(nullptr);
    cudaDeviceSynchronize();
    printf("host: %d\n", on_the_host(nullptr));
}
