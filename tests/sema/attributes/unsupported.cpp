// An attribute that would change the program is refused where chevronc cannot obey it.
// JUDGE: none
void release(int *);
void a() __attribute__((naked));  // error: the 'naked' attribute is not supported
enum __attribute__((mode(QI))) B { b };  // error: the 'mode' attribute is not supported on an enumeration
typedef float C __attribute__((mode(DI)));  // error: the 'mode' attribute is supported only on integer types
int d __attribute__((cleanup(release)));  // error: the 'cleanup' attribute applies only to local variables
static void f() __attribute__((weakref));  // error: a 'weakref' needs the name of its target
