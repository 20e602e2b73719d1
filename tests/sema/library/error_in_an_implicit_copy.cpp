// An error that an implicit member causes in the library is shown where that member is used.
// JUDGE: none
#include <list>

struct Item { Item(Item &&); };
struct Owner { std::list<Item> items; };

void copy(Owner &owner) { Owner other = owner; }  // error: deleted
