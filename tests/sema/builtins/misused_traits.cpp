// A trait gives either a type or a value, and cannot stand for the other.
template <int...> struct Numbers {};
Numbers<__integer_pack(1, 2)...> a;  // error: '__integer_pack' takes one integer
Numbers<__integer_pack(-1)...> b;  // error: the length of a sequence cannot be negative
int c = __integer_pack(int);  // error: invalid use of '__integer_pack'
struct D : __is_same(int, int) {};  // error: '__is_same' does not name a type
__underlying_type(int) e;  // error: 'int' is not an enumeration
