// A variable that is used must be captured, and a copy cannot be changed unless the lambda is mutable.
void use(int value) {
  [] { return sizeof value; };
  [] { return value; };  // error: 'value'
  [=] { value = 1; };    // error: read-only
  [=]() mutable { value = 1; };
}
