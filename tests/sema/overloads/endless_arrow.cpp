// A chain of `operator->` must end in a pointer.
struct Loop { Loop operator->(); };
void follow(Loop loop) { loop->member; }  // error: this chain of 'operator->' exceeds the limit of 256 calls
