// A braced list may not narrow, or hold more than its object does.
// JUDGE: clang
// FLAGS: -std=c++20
struct Outer { int none[0]; };
struct Built { Built(int); int n; };
char b{1000};  // error: constant of type 'int' cannot be narrowed to 'char'
int c{1, 2};  // error: excess elements in scalar initializer
int two[2] = {1, 2, 3};  // error: excess elements in initializer of 'int[2]'
char d[2] = "long";  // error: initializer-string for 'char[2]' is too long
Outer e = {1};  // error: initializer for empty 'int[0]' requires braces
Built f = {.n = 1};  // error: a designator cannot initialize non-aggregate type 'Built'
