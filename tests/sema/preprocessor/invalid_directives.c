// A directive must be one that exists, with the operands that it takes.
#frobnicate  // error: invalid preprocessing directive '#frobnicate'
#line first  // error: #line requires a line number
#error this is as far as it goes  // error: this is as far as it goes
#endif  // error: #endif without #if
#if 1
#else
#else  // error: #else after #else
#endif
#if 1  // error: unterminated conditional directive
