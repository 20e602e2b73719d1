// Some pointers, references, arrays and functions cannot be formed.
// JUDGE: clang
using Method = void() const;
struct Class {};
enum Choice {};
int &*a;  // error: cannot form a pointer to the reference type 'int &'
Method *b;  // error: cannot form a pointer or a reference to 'void () const', which has a method's qualifiers
extern void &c;  // error: cannot form a reference to 'void'
int Choice::*d;  // error: a pointer to member must point into a class
void Class::*e;  // error: cannot form a pointer to a member of type 'void'
void f[2];  // error: cannot form an array of 'void'
int g[-1];  // error: array size is negative
int h[1L << 62];  // error: array is too large (4611686018427387904 elements)
int i()[2];  // error: a function cannot return 'int[2]'
void j(int, void);  // error: a parameter may not have 'void' type
void k(auto n);  // error: 'auto' is not allowed in this parameter
int l = sizeof(auto);  // error: 'auto' is not allowed here
