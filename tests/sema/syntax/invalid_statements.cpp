// A statement that does not parse is reported, and the next one is read.
void a() { int n = ; }  // error: expected expression
int b() { return 1 }  // error: expected ';' after return statement
void c() { else {} }  // error: 'else' without a previous 'if'
void d() { void inner() {} }  // error: function definition is not allowed here
void e() { if (int x = 1, y = 2) {} }  // error: a condition may declare only one variable, with an initializer
