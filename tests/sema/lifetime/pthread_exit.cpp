// pthread_exit unwinds the thread's stack.
#include <pthread.h>

#include "../test.h"

void *work(void *) {
  Trace guard(1);
  pthread_exit(nullptr);
}

int main() {
  pthread_t thread;
  pthread_create(&thread, nullptr, work, nullptr);
  pthread_join(thread, nullptr);
  puts("joined");
}
