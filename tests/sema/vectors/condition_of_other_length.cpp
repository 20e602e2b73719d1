// A vector condition has a lane for each lane that it chooses.
typedef int Two __attribute__((vector_size(8)));
typedef int Four __attribute__((vector_size(16)));
Four choose(Two mask, Four a, Four b) { return mask ? a : b; }  // error: a condition of type 'int
