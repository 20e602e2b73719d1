// In C89 a type that is left out is int, and a call declares its function.
// FLAGS: -std=gnu89
// LIBRARIES: -lm
static count = 2, *where = &count;

static nothing() { return; }

main() {
  char *room = alloca(8);
  register step = later(*where);
  printf("%d %g %d\n", step, sqrt(2.25), (int)strlen("four"));
  nothing(1, 2);
  puts(strcpy(room, "stack"));
  return 0;
}

later(value) { return value + 1; }
