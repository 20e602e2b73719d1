// An inherited constructor passes its arguments to a virtual base, however far away that is.
#include <stdio.h>
struct Top { Top(int value) { printf("%d\n", value); } };
struct Middle : virtual Top { using Top::Top; };
struct Bottom : Middle { using Middle::Middle; };
int main() { Middle middle(1); Bottom bottom(2); }
