// The built-ins that are forms of syntax check their operands.
// JUDGE: clang
void a(int n) { __builtin_va_list list; __builtin_va_start(list, n); }  // error: 'va_start' used in function
long b = __builtin_bit_cast(long, 1);  // error: 'long' and 'int' differ in size
int c = __is_same(int);  // error: '__is_same' takes two types
