// `typeid` and `<=>` give values of classes that the library declares.
// FLAGS: -std=c++20 -nostdinc++
void a() { typeid(int); }  // error: you need to include <typeinfo> before using the 'typeid' operator
void b() { 1 <=> 2; }  // error: you need to include <compare> before using '<=>'
