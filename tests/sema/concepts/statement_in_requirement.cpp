// A statement inside a requirement is not part of its immediate context.
// FLAGS: -std=c++20
void ask() { bool holds = requires { ({ missing; }); }; }  // error: this is not valid with these template arguments
