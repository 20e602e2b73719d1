// A constinit variable must have a constant initialiser, and is not itself a constant.
// FLAGS: -std=c++20
int computed();

constinit int fine = 1;
constinit int late = computed();  // error: constant
constexpr int copy = fine;        // error: constant
