// A copy constructor, implicit or defaulted, is deleted when a part cannot be copied.
#include "../test.h"

struct MoveOnly { MoveOnly(MoveOnly &&); };

struct Implicit { MoveOnly member; };
struct Defaulted {
  MoveOnly member;
  Defaulted(const Defaulted &) = default;
  Defaulted(Defaulted &&) = default;
};
struct RvalueReference { int &&target; };
struct DeclaresMoveAssignment { void operator=(DeclaresMoveAssignment &&); };

#define COPY_AND_MOVE(T) printf(#T ": %d %d\n", __is_constructible(T, const T &), __is_constructible(T, T))

int main() {
  COPY_AND_MOVE(Implicit);
  COPY_AND_MOVE(Defaulted);
  COPY_AND_MOVE(RvalueReference);
  COPY_AND_MOVE(DeclaresMoveAssignment);
}
