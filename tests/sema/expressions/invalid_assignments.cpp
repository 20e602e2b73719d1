// Only a modifiable lvalue can be assigned or stepped.
enum Colour { red };
void a() { 1 = 2; }  // error: expression is not assignable
void b(int (&to)[2], int (&from)[2]) { to = from; }  // error: array type 'int[2]' is not assignable
void c(const int n) { n = 1; }  // error: cannot assign to variable 'n' with const-qualified type 'const int'
void d(Colour colour) { ++colour; }  // error: cannot increment value of type 'Colour'
