// Pointers stay generic, so an address space can neither place a variable nor name a segment of the processor.
// JUDGE: none
__attribute__((address_space(3))) int variable;  // error: 'address_space' is supported only on what a pointer
__attribute__((address_space(256))) int *segment;  // error: the argument of 'address_space' is out of range
