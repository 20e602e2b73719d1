// `.` takes a class and `->` a pointer to one, and the class must have the member.
struct Point { int x; };
void a(Point *p) { p.x; }  // error: member reference type 'Point *' is a pointer; did you mean to use '->'?
void b(int n) { n.x; }  // error: member reference base type 'int' is not a structure or union
void c(Point p) { p->x; }  // error: member reference type 'Point' is not a pointer; did you mean to use '.'?
void d(int n) { n->x; }  // error: member reference type 'int' is not a pointer
void e(Point p) { p.z; }  // error: no member named 'z' in 'Point'
void f(Point p) { p.*1; }  // error: 'int' is not a pointer to a member of 'Point'
struct Number { operator int(); };
void g(Number n) { n.operator long(); }  // error: 'Number' has no such conversion function
