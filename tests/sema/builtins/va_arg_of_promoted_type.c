// A `float` is passed as a `double`, so reading one could only go wrong. Other compilers warn.
// JUDGE: none
float first(__builtin_va_list list) { return __builtin_va_arg(list, float); }  // error: 'va_arg' cannot read 'float'
