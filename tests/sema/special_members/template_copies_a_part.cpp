// An implicit copy picks each part's constructor by overload resolution, which may choose a template.
#include "../test.h"

struct Greedy {
  Greedy() = default;
  Greedy(const Greedy &) = default;
  template <class T> Greedy(T &) { puts("template"); }
};
struct Plain { Greedy member; };
struct Mutable { mutable Greedy member; };

int main() {
  Plain plain;
  CASE("plain") Plain plain_copy = plain;
  Mutable changing;
  CASE("mutable") Mutable changing_copy = changing;
}
