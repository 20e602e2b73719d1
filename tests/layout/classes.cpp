// What C++ adds to C's layout rules.

#include "show.h"

struct Empty {};
union EmptyUnion {};
struct alignas(16) AlignedEmpty {};
struct OnlyZeroWidth { int : 0; };
struct OnlyZeroLength { int none[0]; };
struct OnlyStatic { static int count; void method(); typedef long Type; };
struct HoldsEmpty { Empty first, second; int last; };
struct References { char first; char &last; };
struct MemberPointers { char first; int Empty::*last; };
struct AlignedAsType { char first; alignas(double) char last; };
enum class Byte : unsigned char {};

template <class T, int N> struct alignas(sizeof(T) * N) Vector { T elements[N]; };
struct HoldsVector { char first; Vector<float, 4> last; };

int main() {
  using Short2 = Vector<short, 2>;
  SHOW(Empty), SHOW(Empty[3]), SHOW(EmptyUnion), SHOW(AlignedEmpty), SHOW(OnlyZeroWidth), SHOW(OnlyZeroLength);
  SHOW(OnlyStatic), SHOW(References), SHOW(Byte), SHOW(decltype(nullptr)), SHOW(Short2);
  SHOW(HoldsEmpty), SHOW_FIELD(HoldsEmpty, last);
  SHOW(MemberPointers), SHOW_FIELD(MemberPointers, last);
  SHOW(AlignedAsType), SHOW_FIELD(AlignedAsType, last);
  SHOW(HoldsVector), SHOW_FIELD(HoldsVector, last);
}
