// A weak reference is null unless something defines its target.
#include <stdio.h>
static int absent(void) __attribute__((weakref("nothing_has_this_name")));
static int present(const char *) __attribute__((weakref("puts")));
#pragma weak also_absent
int also_absent(void);
int main(void) { printf("%d %d\n", absent != 0, also_absent != 0); present("here"); }
