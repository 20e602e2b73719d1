// JUDGE: clang
// A temporary that a reference extends is destroyed if the rest of the initialiser throws.
#include <stdio.h>
struct Noisy { int id; ~Noisy() { printf("~%d\n", id); } };
struct Holder { const Noisy &first; int second; };
int next(bool fails) { if (fails) throw 1; return 0; }
int main() {
  for (int fails = 0; fails < 2; fails++) try {
    Holder holder{Noisy{fails}, next(fails)};
    printf("holds %d\n", holder.first.id);
  } catch (int) { puts("caught"); }
}
