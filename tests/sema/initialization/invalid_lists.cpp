// A braced list may not narrow, or hold more than its object does.
// JUDGE: clang
// FLAGS: -std=c++20
struct Empty {};
struct Outer { Empty empty; };
struct Built { Built(int); int n; };
bool a{&a};
char b{1000};  // error: constant of type 'int' cannot be narrowed to 'char'
int c{1, 2};  // error: excess elements in scalar initializer
char d[2] = "long";  // error: initializer-string for 'char[2]' is too long
Outer e = {1};  // error: no viable conversion from 'int' to 'Empty'
Built f = {.n = 1};  // error: a designator cannot initialize non-aggregate type 'Built'
