// A closing bracket needs an opening one.
int n; }  // error: extraneous closing '}'
