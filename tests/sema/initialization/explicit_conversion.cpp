// Direct initialisation may use an explicit conversion function, with braces too, and to a class too.
#include "../test.h"

struct Iterator {
  explicit Iterator(int *place) : place(place) {}
  int *place;
};

struct Location {
  int value = 7;
  explicit operator Iterator() { return Iterator(&value); }
  explicit operator unsigned() const { return value; }
};

int main() {
  Location location;
  Iterator named(location);
  printf("%d %d %u\n", *named.place, *Iterator(location).place, unsigned{location});
}
