// A base that depends on no parameter is searched, though a word in it is spelled like one.
#include "../test.h"

int which() { return 1; }

struct Base { int which() { return 2; } };
struct Names { using T = Base; };

template <class T> struct ByMemberName : Names::T { int get() { return which(); } };
template <class T> struct ByAlias {
  using Fixed = Base;
  struct Inner : Fixed { int get() { return which(); } };
};

int main() {
  SHOW(ByMemberName<int>().get());
  SHOW(ByAlias<int>::Inner().get());
}
