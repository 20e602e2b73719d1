// The built-in makes an object of a class that the library declares.
// FLAGS: -std=c++20
auto here = __builtin_source_location();  // error: 'std::source_location::__impl' must be defined first: include
