// A reference binds directly when it can, even through a conversion function, and otherwise to a temporary.
#include "../test.h"

int shared = 1;
struct Refers { operator int &() const { return shared; } };
struct Bits { int field : 4; };

int main() {
  const int &direct = shared, &through = Refers();
  const long &converted = shared;
  Bits bits{1};
  const int &of_bit_field = bits.field;
  int *pointer = &shared;
  const int *const &similar = pointer;
  shared = bits.field = 2;
  pointer = nullptr;
  printf("%d %d %ld %d %d\n", direct, through, converted, of_bit_field, similar == nullptr);
}
