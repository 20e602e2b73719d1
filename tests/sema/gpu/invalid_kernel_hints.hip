// The hints for AMD's GPUs take only the arguments that clang defines.
// JUDGE: none
struct Pair { int a, b; };
__global__ __attribute__((vec_type_hint(Pair))) void hinted() {}  // error: takes the type of a number
