// The temporary of a static reference is made where it stands in the initialiser, and only if control gets there.
// JUDGE: clang
#include "../test.h"

struct Holder { const Trace &first; int middle; const Trace &second; };
bool no = false;
const Trace &chosen = no ? static_cast<const Trace &>(Trace(1)) : static_cast<const Trace &>(Trace(2));
Holder holder{Trace(3), printf("between "), Trace(4)};
thread_local const Trace &own = Trace(5);

int local() {
  static const Trace &kept = (printf("first "), Trace(6));
  return kept.id;
}

int main() {
  printf("%d %d ", chosen.id, holder.second.id);
  printf("%d ", own.id);
  printf("%d\n", local() + local());
}
