// A computed goto may not skip an initialiser or a destructor.
// JUDGE: clang
struct Guard { ~Guard(); };

int skip() {
  goto *&&late;  // error: bypasses the initialization of 'value'
  int value = 1;
late:
  return value;
}

void leave(void *target = nullptr) {
  target = &&out;
  {
    Guard guard;
    goto *target;  // error: computed jumps within
  }
out:;
}
