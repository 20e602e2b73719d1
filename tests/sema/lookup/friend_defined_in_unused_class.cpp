// A system header's class may define a friend that is called with no use of the class.
#include "friend_defined_in_unused_class.h"

int main() { return twice(2) - 4; }
