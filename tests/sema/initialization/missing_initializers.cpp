// A reference or a constant must be given something that it can hold.
using Reference = int &;
struct Holder { int &n; };
int &a = 1;  // error: reference of type 'int &' cannot bind to a temporary of type 'int'
int &b;  // error: declaration of a reference requires an initializer
int c = Reference();  // error: reference to type 'int &' requires an initializer
Holder d = {};  // error: reference member of type 'int &' is left uninitialized
const int e;  // error: default initialization of an object of const type 'const int'
