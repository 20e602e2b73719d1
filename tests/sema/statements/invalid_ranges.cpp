// A range-based `for` declares one variable, and walks an array or what has `begin` and `end`.
// JUDGE: clang
extern int unbounded[];
struct Plain {};
int row[2];
void a() { for (int n : unbounded) {} }  // error: cannot loop over 'int[]', whose length is unknown
void b() { for (int n : 1) {} }  // error: cannot loop over 'int': it is not an array, and has no begin()
void c() { for (int n : Plain()) {} }  // error: cannot loop over 'Plain': it has no begin()
void d() { for (static int n : row) {} }  // error: the variable of a range-based 'for' cannot have a storage class
