// A using-declaration takes the functions declared so far. A using-directive sees later ones too.
#include "../test.h"

namespace library { int which(long) { return 1; } }
namespace declared { using library::which; }
namespace directed { using namespace library; }
namespace library { int which(int) { return 2; } }

int main() {
  SHOW(declared::which(0));
  SHOW(directed::which(0));
}
