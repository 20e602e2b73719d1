// Mistakes that C refuses too. Each marked line has one.
struct point { int x, y; };
int runtime(void);
int early = runtime();                    // error

void mistakes(struct point p, int n) {
  int list[2], other[2];
  list = other;                           // error
  p.z = 1;                                // error
  int sum = p + 1;                        // error
  static int sized[n];                    // error
  struct point q = {.z = 1};              // error
  undeclared(n);                          // error
  goto inside;                            // error
  int varying[n];
inside:;
}

struct Flexible { int count; int items[]; };
struct Flexible nested[] = {{1, {2}}}; // error
void flexible_on_the_stack(void) {
    struct Flexible local = {1, {2}}; // error
}
