// A type whose size does not fit in an address has no size. Other compilers refuse its declaration.
// JUDGE: none
struct Page;
using Pages = Page[1L << 60];
struct Page { char bytes[1024]; };
auto size = sizeof(Pages);  // error: 'Page[1152921504606846976]' is too large
