// <thread>, <mutex>, <condition_variable>, <atomic> and <future>.
#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <future>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

thread_local std::string name = "unnamed";

void count_together() {
  std::atomic<int> atomic{0};
  std::mutex mutex;
  std::once_flag once;
  int guarded = 0;
  std::vector<std::thread> threads;
  for (int index = 0; index < 4; index++)
    threads.emplace_back([&] {
      name = "worker";
      std::call_once(once, [] { puts("once"); });
      for (int round = 0; round < 10000; round++) {
        atomic.fetch_add(1, std::memory_order_relaxed);
        std::scoped_lock lock(mutex);
        guarded++;
      }
    });
  for (auto &thread : threads) thread.join();
  printf("%d %d %s\n", atomic.load(), guarded, name.c_str());
}

void wait_for_a_message() {
  std::mutex mutex;
  std::condition_variable changed;
  std::string message;
  std::thread sender([&] {
    std::lock_guard lock(mutex);
    message = "ready";
    changed.notify_one();
  });
  {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return !message.empty(); });
  }
  sender.join();
  puts(message.c_str());
}

void pass_results() {
  std::promise<int> promise;
  auto doubled = std::async(std::launch::async, [](std::future<int> from) { return 2 * from.get(); }, promise.get_future());
  promise.set_value(21);
  printf("%d\n", doubled.get());
  try {
    std::async([] { throw std::runtime_error("from another thread"); }).get();
  } catch (const std::exception &error) {
    puts(error.what());
  }
}

int main() {
  count_together();
  wait_for_a_message();
  pass_results();
}
