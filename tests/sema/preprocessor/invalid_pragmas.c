// A pragma that would change the program is an error unless it can be obeyed. Other compilers warn.
// JUDGE: none
_Pragma(1)  // error: _Pragma takes a parenthesized string literal
#pragma push_macro(NAME)  // error: '#pragma push_macro' requires a parenthesized string
#pragma weak  // error: malformed '#pragma weak'
#pragma pack(3)  // error: malformed '#pragma pack'
#pragma GCC visibility push(seen)  // error: malformed '#pragma GCC visibility'
#pragma GCC visibility pop  // error: '#pragma GCC visibility pop' has no matching push
#pragma scalar_storage_order big-endian  // error: '#pragma scalar_storage_order' is not supported
#pragma weak alias = target  // error: an alias in '#pragma weak' is not supported
#import <stddef.h>  // error: #import is not supported
