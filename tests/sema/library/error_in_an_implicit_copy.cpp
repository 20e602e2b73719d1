// An error that an implicit member causes in the library is shown where that member is used.
// JUDGE: none
#include <memory>
#include <vector>

struct Owner { std::vector<std::unique_ptr<char>> items; };

void copy(Owner &owner) { Owner other = owner; }  // error: static assertion failed // error: call to deleted function
