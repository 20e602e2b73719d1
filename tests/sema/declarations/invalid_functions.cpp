// Default arguments are given once and from the right, and a function has one return type.
void a(int n = 1);
void a(int n = 1);  // error: redefinition of default argument
void b(int first = 1, int second);  // error: missing default argument on parameter
auto c(bool b) { if (b) return 1; return 2.0; }  // error: 'auto' in return type deduced as 'double' here but as 'int'
