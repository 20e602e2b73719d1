// An implicit assignment is deleted by a constant, a reference, or a part that cannot be assigned.
#include "../test.h"

struct MoveOnly { MoveOnly &operator=(MoveOnly &&); };

struct Constant { const int value; };
struct Reference { int &target; };
struct Member { MoveOnly items[2]; };
struct DeclaresMove { DeclaresMove(DeclaresMove &&); };

#define COPY_AND_MOVE(T) printf(#T ": %d %d\n", __is_assignable(T &, const T &), __is_assignable(T &, T))

int main() {
  COPY_AND_MOVE(Constant);
  COPY_AND_MOVE(Reference);
  COPY_AND_MOVE(Member);
  COPY_AND_MOVE(DeclaresMove);
}
