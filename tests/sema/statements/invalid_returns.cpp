// A `return` has a value exactly when its function has a result.
int a() { return; }  // error: non-void function 'a' should return a value
void b() { return 1; }  // error: void function 'b' should not return a value
