// A literal has digits of its base, and a suffix that something defines.
int a = 09;  // error: invalid digit '9' in octal constant
auto b = "text"_unknown;  // error: no literal operator for the suffix '_unknown'
