// A kernel's deduced result must be void.
__global__ auto next(int value) { return value + 1; }  // error: void

int main() { next<<<1, 1>>>(1); }
