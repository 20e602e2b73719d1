// `new` makes objects of a known size, and `delete` takes a pointer.
using Reference = int &;
void a() { new Reference; }  // error: cannot allocate objects of type 'int &'
void c() { new int[2](1); }  // error: array 'new' cannot have initialization arguments
void d(int n) { delete n; }  // error: cannot delete expression of type 'int'
