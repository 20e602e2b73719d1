// `<=>` takes its results from the members of the library's class.
// FLAGS: -std=c++20 -nostdinc++
namespace std { struct strong_ordering {}; }
void compare() { 1 <=> 2; }  // error: 'std::strong_ordering' has no member 'greater'
