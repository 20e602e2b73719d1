// `offsetof` follows fields and array elements that have an address.
struct Record { int flag : 1; int n; int row[4]; static int shared; };
auto a = __builtin_offsetof(Record, flag);  // error: cannot compute offset of bit-field 'flag'
auto b = __builtin_offsetof(Record, n[1]);  // error: offsetof requires array type, 'int' invalid
auto c = __builtin_offsetof(Record, row[1 ... 2]);  // error: offsetof takes one index, not a range
auto d = __builtin_offsetof(Record, shared);  // error: 'shared' is not a non-static data member of 'Record'
