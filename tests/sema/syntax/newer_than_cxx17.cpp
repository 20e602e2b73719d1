// A feature of C++20 is named as such under an older standard.
consteval int one() { return 1; }  // error: 'consteval' needs C++20
bool less = (1 <=> 2) < 0;  // error: '<=>' needs C++20
