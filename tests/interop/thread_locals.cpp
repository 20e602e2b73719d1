// Built twice, by different compilers: with -DDEFINES it defines what the other copy uses.
#include <stdio.h>
struct Noisy {
  int id;
  Noisy(int id) : id(id) { printf("make %d\n", id); }
  ~Noisy() { printf("destroy %d\n", id); }
};
extern thread_local Noisy defined;
extern thread_local int constant;
inline int start() { return 2; }
inline thread_local int shared = start();
int other();

#ifdef DEFINES
thread_local Noisy defined(1);
thread_local int constant = 7;
int other() { return shared++; }
#else
int main() {
  printf("%d\n", defined.id + constant);
  other();
  printf("%d\n", shared);
}
#endif
