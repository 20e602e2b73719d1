// A read of a local that no path has set is reported, once for each variable.
// JUDGE: clang
// FLAGS: -Wuninitialized -Wno-sometimes-uninitialized
void use(int);

void wrong(int count, int *items) {
  int plain, sum, steps, other_branch, *pointer;
  use(plain + 1);  // warning: variable 'plain' is uninitialized when used here [-Wuninitialized]
  use(plain);
  for (int index = 0; index < count; index++) sum += items[index];  // warning: 'sum'
  steps++;                  // warning: 'steps'
  if (count) other_branch = 1;
  else use(other_branch);   // warning: 'other_branch'
  *pointer = 1;             // warning: 'pointer'
  int itself = itself + 1;  // warning: 'itself'
  while (count--) {
    int fresh;
    use(fresh);  // warning: 'fresh'
    fresh = 1;
  }
}
