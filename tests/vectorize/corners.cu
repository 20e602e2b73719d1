// Kernels that a careless vectoriser gets wrong. All are vectorised, and print what the general path prints.
#include <sys/mman.h>

#include <cassert>
#include <climits>
#include <cstdio>
#include <cstring>

constexpr int COUNT = 1024;

// Lanes that are not running would fault: the array fills a page between two that cannot be touched.
__global__ void stays_inside_page(int *page, int *out) {
    int i = threadIdx.x - 3;
    if (i >= 0) out[threadIdx.x] = page[i];
    if (threadIdx.x < 5) page[COUNT - 5 + threadIdx.x] += 7;
    __syncthreads();
    if (threadIdx.x < 3) out[100 + threadIdx.x] = ((int2 *)page)[COUNT / 2 - 3 + threadIdx.x].y;
    if (threadIdx.x < 7) {
        int3 record = ((int3 *)(page + COUNT - 21))[threadIdx.x];
        ((int3 *)page)[threadIdx.x] = make_int3(record.z, record.x, record.y);
    }
}

// The indices are linear in 32 bits, and wrap around in mid-row.
__global__ void wraps(int *page, int *out) {
    size_t before = threadIdx.x - 5u;
    if (before < COUNT) out[threadIdx.x] = page[before];
    long long far = (int)(INT_MAX - 9u + threadIdx.x);
    out[100 + threadIdx.x] = page[far < 0 ? far - INT_MIN : far - (INT_MAX - 500)];
    if (far < 0) out[200 + threadIdx.x] = page[far - INT_MIN];
}

__global__ void divides_only_where_guarded(int *, int *out) {
    int divisor = threadIdx.x % 3 - 1, dividend = threadIdx.x % 2 ? INT_MIN : -1000 - threadIdx.x;
    if (divisor != 0 && dividend != INT_MIN) out[threadIdx.x] = dividend / divisor + dividend % (7 * divisor);
    out[100 + threadIdx.x] = (UINT_MAX - threadIdx.x) / (threadIdx.x + 1);
    out[200 + threadIdx.x] = (LLONG_MIN + threadIdx.x) / (1000003ll << threadIdx.x % 20) % 1000;
}

__global__ void takes_tickets_in_order(int *, int *out) {
    __shared__ int local[2];
    if (threadIdx.x < 2) local[threadIdx.x] = 0;
    __syncthreads();
    if (threadIdx.x % 3) out[threadIdx.x] = atomicAdd(&out[500], threadIdx.x);
    out[100 + threadIdx.x] = atomicAdd(&local[threadIdx.x % 2], 2);
    out[200 + threadIdx.x] = atomicExch(&out[501], threadIdx.x) + atomicInc((unsigned *)&out[502], 9);
    atomicAdd((float *)&out[503], 1.0f / (threadIdx.x + 1));
    if (threadIdx.x % 7 == 2) out[504] = threadIdx.x;
}

__global__ void retries_an_exchange(int *page, int *out) {
    int old = out[0], assumed;
    do {
        assumed = old;
        old = atomicCAS(out, assumed, __float_as_int(fmaxf(page[threadIdx.x] % 50, __int_as_float(assumed))));
    } while (assumed != old);
}

__global__ void relies_on_lockstep(int *page, int *out) {
    __shared__ int partial[128];
    unsigned t = threadIdx.x;
    partial[t] = page[t];
    __syncthreads();
    if (t < 32) {
        volatile int *sums = partial;
        for (int distance = 32; distance > 0; distance /= 2) sums[t] += sums[t + distance];
        out[t] = sums[t];
    }
}

// Rows leave the loop after different numbers of turns, and must still meet at the barrier.
__global__ void strides_then_meets(int *page, int *out) {
    __shared__ int sums[64];
    int sum = 0, i = threadIdx.x;
    for (; i < 700; i += blockDim.x * gridDim.x) sum += page[i];
    sums[threadIdx.x] = sum + i;
    int large = __syncthreads_count(sum > 5000);
    out[threadIdx.x] = sums[63 - threadIdx.x] + large;
}

struct Mixed {
    char tag;
    double weight;
    bool is_set;
};

__global__ void keeps_records_and_pointers(int *page, int *out) {
    Mixed own[3];
    int first[2] = {1, 2}, second[40];
    memset(second, threadIdx.x, threadIdx.x % 4 * 4 + 4);
    for (int i = 0; i < 3; i++) own[i] = {char(threadIdx.x + i), page[i] * 0.5, threadIdx.x % 2 == 0};
    int *chosen = threadIdx.x % 3 ? first : second;
    __syncthreads();
    union {
        double whole;
        short quarters[4];
    } parts = {own[threadIdx.x % 3].weight + threadIdx.x};
    out[threadIdx.x] = own[page[threadIdx.x] % 3].tag + own[1].is_set + *chosen + parts.quarters[2];
    out[100 + threadIdx.x] = __umul64hi(0x9e3779b97f4a7c15, threadIdx.x) + ilogbf(threadIdx.x + 1.0f) + isnan(0.0f / first[0]);
}

// The row's stores to `fixed` write back the bytes that follow it, which must not be those of `dynamic`.
__global__ void keeps_shared_areas_apart(int *, int *out) {
    __shared__ int fixed[256];
    extern __shared__ int dynamic[];
    int t = threadIdx.x;
    if (t < 5) {
        fixed[251 + t] = t;
        dynamic[t] = 7;
        fixed[251 + t] += 2;
    }
    __syncthreads();
    if (t < 5) out[t] = dynamic[t] * 10 + fixed[251 + t];
}

struct Name {
    char text[60];
};

// Taken apart, these would be too many gathers.
__global__ void copies_long_records(int *page, int *out) {
    Name *from = (Name *)page + 4 * threadIdx.x, *to = (Name *)out + 4 * threadIdx.x;
    if (threadIdx.x < 16) to[0] = from[3], to[1] = from[2], to[2] = from[1], to[3] = from[0];
}

int main() {
    char *pages = (char *)mmap(nullptr, 3 * 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int *page = (int *)(pages + 4096), *out;
    assert(mprotect(page, 4096, PROT_READ | PROT_WRITE) == 0);
    cudaMallocManaged(&out, COUNT * sizeof *out);
    for (auto kernel : {stays_inside_page, wraps, divides_only_where_guarded, takes_tickets_in_order, retries_an_exchange,
                        relies_on_lockstep, strides_then_meets, keeps_records_and_pointers, keeps_shared_areas_apart,
                        copies_long_records}) {
        for (int i = 0; i < COUNT; i++) page[i] = i * 7 % 1000, out[i] = 0;
        kernel<<<1, 64, 64>>>(page, out);
        unsigned hash = cudaDeviceSynchronize();
        for (int i = 0; i < COUNT; i++) hash = (hash * 31 + out[i]) * 31 + page[i];
        printf("%08x\n", hash);
    }
}
