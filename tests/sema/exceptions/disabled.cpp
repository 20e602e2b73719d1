// Without exceptions, nothing can be thrown.
// FLAGS: -fno-exceptions
void fail() { throw 1; }  // error: cannot use 'throw' with exceptions disabled
