// Durations, time points and clocks.
#include <chrono>
#include <iostream>

using namespace std::chrono;

static_assert(1h + 30min == 5400s && 1500ms > 1s && 7s % 2s == 1s && 1s / 250ms == 4);
static_assert(!std::is_convertible_v<milliseconds, seconds> && std::is_convertible_v<milliseconds, duration<float>>);
static_assert(std::ratio_equal<std::ratio_add<std::ratio<1, 6>, std::ratio<2, -4>>, std::ratio<-1, 3>>::value);

int main() {
  for (milliseconds time : {2500ms, -2500ms, 3500ms, 999ms}) {
    std::cout << duration_cast<seconds>(time).count() << floor<seconds>(time).count() << ceil<seconds>(time).count()
              << round<seconds>(time).count() << ' ' << duration<double>(time).count() << ' ' << (time * 1.5).count()
              << ' ' << (2 * time / 3).count() << ' ' << duration<float, std::micro>(time).count() << '\n';
  }
  const steady_clock::time_point start = steady_clock::now();
  const duration<double, std::milli> later = (start + 2s) - start;
  const time_point<system_clock> now = high_resolution_clock::now();
  std::cout << later.count() << (steady_clock::now() >= start) << (system_clock::to_time_t(now) > 1500000000) << '\n';
}
