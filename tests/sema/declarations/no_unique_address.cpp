// A member marked no_unique_address may overlap others, but not another of its own type.
#include <stddef.h>

#include "../test.h"

struct Empty {};
struct One { [[no_unique_address]] Empty empty; int value; };
struct Two { [[no_unique_address]] Empty first, second; };
struct Padded { Padded(); int wide; char narrow; };
struct InPadding { [[no_unique_address]] Padded padded; char tail; };

int main() {
  printf("%zu %zu\n", sizeof(One), offsetof(One, value));
  printf("%zu %zu\n", sizeof(Two), offsetof(Two, second));
  printf("%zu %zu\n", sizeof(InPadding), offsetof(InPadding, tail));
}
