// The exception classes, and what the system's C++ runtime throws.
#include <iostream>
#include <new>
#include <stdexcept>
#include <string>
#include <vector>

using namespace std;

struct Custom : runtime_error { using runtime_error::runtime_error; };

struct Fragile {
  static inline int alive = 0;
  Fragile() {
    if (alive == 3) throw Custom("the fourth"s);
    alive++;
  }
  Fragile(const Fragile &) : Fragile() {}
  ~Fragile() { alive--; }
};

struct Witness {
  ~Witness() { cout << uncaught_exceptions(); }
};

int main() {
  try { vector<Fragile> items(5); } catch (const exception &error) { cout << error.what() << Fragile::alive << '\n'; }

  overflow_error first("first"), second("second");
  second = first;
  try { Witness witness; throw second; } catch (const logic_error &) {} catch (runtime_error error) { cout << error.what() << '\n'; }

  volatile size_t huge = size_t(1) << 60;
  try { cout << operator new(huge); } catch (const bad_alloc &error) { cout << error.what() << '\n'; }
  cout << operator new(huge, nothrow) << '\n';
}
