// A defaulted move that would be deleted takes no part in overload resolution, so the copy is used.
#include "../test.h"

struct CopyOnly {
  CopyOnly() {}
  CopyOnly(const CopyOnly &) { puts("copied"); }
  CopyOnly(CopyOnly &&) = delete;
};
struct Implicit { CopyOnly member; };
struct Defaulted {
  CopyOnly member;
  Defaulted() = default;
  Defaulted(const Defaulted &) = default;
  Defaulted(Defaulted &&) = default;
};

int main() {
  Implicit implicit, from_implicit = moved(implicit);
  Defaulted defaulted, from_defaulted = moved(defaulted);
  SHOW(__is_constructible(CopyOnly, CopyOnly));
}
