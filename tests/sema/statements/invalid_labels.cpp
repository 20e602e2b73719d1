// Each label and each case is defined exactly once.
void a(int n) { switch (n) { case 1: case 1:; } }  // error: duplicate case value '1'
void b(int n) { switch (n) { default: default:; } }  // error: multiple default labels in one switch
void c() { here: here:; }  // error: redefinition of label 'here'
void d() { goto nowhere; }  // error: use of undeclared label 'nowhere'
