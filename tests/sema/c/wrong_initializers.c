// An initialiser must fit its object.
struct Tail { int count; int items[]; };
int a[2] = 1;  // error: array initializer must be an initializer list
int b[2] = {[2] = 1};  // error: array designator index exceeds the bounds of 'int[2]'
int c[2] = {.x = 1};  // error: this designator cannot initialize type 'int[2]'
int d[4] = {[3 ... 1] = 1};  // error: this range of designators is empty
void e(int n) { int row[n] = {1}; }  // error: variable-sized object may not be initialized, except with zeros
void f(void) { struct Tail tail = {1, {2}}; }  // error: only a static variable's own flexible array member can
void g(int n) { static int row[n]; }  // error: a variable-length array cannot have static storage
