// A string cannot initialise an array whose length is known only at run time.
// JUDGE: none
void copy(int n) { char text[n] = "abc"; }  // error: this initializer needs an array of constant length
