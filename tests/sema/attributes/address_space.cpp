// An address space tells the types that pointers point to apart.
// JUDGE: clang
#define IN(space) __attribute__((address_space(space)))

constexpr int which(int *) { return 0; }
constexpr int which(IN(1) int *) { return 1; }
constexpr int which(IN(3) int *) { return 3; }
static_assert(which((int *)nullptr) == 0);
static_assert(which((IN(1) int *)nullptr) == 1);
static_assert(which((int IN(3) *)nullptr) == 3);

int read(IN(3) int *pointer) { return *pointer + *(int *)pointer; }
IN(3) int *other(IN(1) int *pointer) { return pointer; }  // error: cannot convert
__attribute__((address_space(1), address_space(2))) int *both;  // error: a type can have only one address space
