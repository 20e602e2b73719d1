// C has no mangling, but its local statics need unique names.

int global;
static int internal;
int labelled __asm__("other_name");

static int count(void) {
  static int calls;
  return calls++ + internal;
}

extern inline int defined_here(void) { return 2; }

int main(void) {
  static int calls;
  return calls + count();
}
