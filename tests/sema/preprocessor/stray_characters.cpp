// Every character belongs to a token.
int a = 1 ` 2;  // error: unexpected character '`'
auto b = "open;  // error: missing terminating
auto c = R"no space(text)no space";  // error: malformed or unterminated raw string literal
