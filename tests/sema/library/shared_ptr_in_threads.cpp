// The count of a shared_ptr is atomic.
#include <cstdio>
#include <memory>
#include <pthread.h>

struct Table { ~Table() { puts("destroyed"); } };
std::shared_ptr<Table> table;

void *work(void *) {
  for (int round = 0; round < 500000; round++) std::shared_ptr<Table> mine = table;
  return nullptr;
}

int main() {
  table = std::make_shared<Table>();
  pthread_t threads[4];
  for (auto &thread : threads) pthread_create(&thread, nullptr, work, nullptr);
  for (auto thread : threads) pthread_join(thread, nullptr);
  printf("%ld\n", table.use_count());
}
