// A range of cases that holds no value is a mistake. Other compilers warn.
// JUDGE: none
void choose(int n) { switch (n) { case 3 ... 1:; } }  // error: empty case range specified
