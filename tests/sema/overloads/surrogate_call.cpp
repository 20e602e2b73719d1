// An object is called through the best of its conversions to function pointers.
#include "../test.h"

int of_long(long) { return 1; }
int of_text(const char *) { return 2; }
int of_two(int, int) { return 3; }

struct Long { using F = int (*)(long); operator F() const { return of_long; } };
struct Text { using F = int (*)(const char *); operator F() const { return of_text; } };
struct All : Long, Text { using F = int (&)(int, int); operator F() const { return of_two; } };

int main() { printf("%d %d %d\n", All()(1), All()("x"), All()(1, 2)); }
