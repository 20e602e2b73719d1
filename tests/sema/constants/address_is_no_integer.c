// An address has no value as a number until the program is linked.
int anchor;
enum { offset = (long)&anchor };  // error: the value of an enumerator is not an integer constant
