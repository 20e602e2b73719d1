// Each thread initialises the thread-local variables that it uses, and destroys them when it ends.
#include <pthread.h>
#include <stdio.h>
int count;
struct Noisy {
  int id = ++count;
  Noisy() { printf("make %d\n", id); }
  ~Noisy() { printf("destroy %d\n", id); }
};
thread_local Noisy first;
static thread_local int computed = first.id * 10;
struct Holder { static thread_local Noisy member; };
thread_local Noisy Holder::member;
template <class T> thread_local T instance = 100 + sizeof(T) + (count < 0);
void *work(void *) {
  printf("%d\n", computed);
  printf("%d %d\n", Holder::member.id, instance<int>++);
  return nullptr;
}
int main() {
  for (int i = 0; i < 2; i++) {
    pthread_t thread;
    pthread_create(&thread, nullptr, work, nullptr);
    pthread_join(thread, nullptr);
  }
}
