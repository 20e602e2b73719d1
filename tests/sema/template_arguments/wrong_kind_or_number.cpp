// A template takes one argument of the right kind for each parameter.
template <class T> struct Box {};
template <const char *Text> struct Label {};
Box<int, int> a;  // error: too many template arguments for 'Box'
Box<1> b;  // error: template argument 1 of 'Box' must be a type
Label<"text"> c;  // error: a template argument must be an integer, or the address of a function, a member or a whole
