// As under nvcc, a field lives wherever its object does.
// JUDGE: none
struct Tile { __shared__ int cells[4]; };  // error: a non-static data member cannot have a memory space: it lives
