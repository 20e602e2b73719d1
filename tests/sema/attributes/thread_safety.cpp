// clang's annotations for locks are known, so they get no warning.
// JUDGE: clang
// FLAGS: -Wall -Werror
struct __attribute__((lockable)) Mutex {
  void lock() __attribute__((exclusive_lock_function()));
};
struct Db {
  Mutex mu;
  int n __attribute__((guarded_by(mu)));
  void f() __attribute__((exclusive_locks_required(mu)));
};
int main() {}
