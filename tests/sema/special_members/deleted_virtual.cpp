// A deleted virtual function keeps its slot, and needs no definition.
#include <stdio.h>
struct Shape { virtual void gone() = delete; virtual int kept() { return 1; } };
int main() { Shape shape; Shape *volatile pointer = &shape; printf("%d\n", pointer->kept()); }
