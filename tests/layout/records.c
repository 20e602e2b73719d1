// Structs and unions of ordinary fields, with each way to change their alignment.

#include "show.h"

#define PACKED __attribute__((packed))
#define ALIGNED(bytes) __attribute__((aligned(bytes)))
#define SHOW_ABC(type) SHOW(type), SHOW_FIELD(type, a), SHOW_FIELD(type, b), SHOW_FIELD(type, c)

struct Empty {};
struct Padded { char a; double b; short c; };
struct Wide { char a; long double b; __int128 c; };
struct Nested { char a; struct Padded b[2]; char c; };
struct HoldsEmpty { char a; struct Empty b; char c; };
struct Anonymous { char a; union { short b; struct { char hidden; long c; }; }; };
struct Flexible { char a; char b; double c[]; };
struct ZeroLength { char a; int b[0]; char c; };
union Union { char a[9]; int b; short c; };

struct PACKED Packed { char a; int b; double c; };
struct PackedField { char a; int b PACKED; short c; };
struct PACKED PackedButAligned { char a; int b ALIGNED(2); char c; };
struct HoldsPacked { char a; struct Packed b; int c; };
union PACKED PackedUnion { char a[5]; int b; short c; };

struct ALIGNED(32) Aligned { char a, b, c; };
struct AlignedField { char a; _Alignas(16) char b; char c; };
struct UnderAligned { char a; int b ALIGNED(1); char c; };
struct PACKED ALIGNED(4) PackedAndAligned { char a; int b; char c; };
struct PACKED PacksAligned { char a; struct Aligned b; char c; };

#pragma pack(push, 2)
struct Pragma { char a; double b; char c; };
struct PragmaOverField { char a; int b ALIGNED(16); char c; };
struct ALIGNED(16) PragmaUnderRecord { char a; int b; char c; };
#pragma pack(pop)
struct AfterPragma { char a; double b; char c; };

enum Small { SMALL = 1 };
enum Large { LARGE = 1L << 40 };

int main(void) {
  SHOW(_Bool), SHOW(_Float16), SHOW(long double), SHOW(void *), SHOW(enum Small), SHOW(enum Large);
  SHOW(_BitInt(7)), SHOW(_BitInt(17)), SHOW(_BitInt(40)), SHOW(_BitInt(65)), SHOW(_BitInt(128));
  SHOW(__builtin_va_list), SHOW(short[3][5]), SHOW(struct Empty), SHOW(struct Empty[4]);

  SHOW_ABC(struct Padded), SHOW_ABC(struct Wide), SHOW_ABC(struct Nested), SHOW_ABC(struct HoldsEmpty);
  SHOW_ABC(struct Anonymous), SHOW_ABC(struct Flexible), SHOW_ABC(struct ZeroLength), SHOW_ABC(union Union);
  SHOW_ABC(struct Packed), SHOW_ABC(struct PackedField), SHOW_ABC(struct PackedButAligned);
  SHOW_ABC(struct HoldsPacked), SHOW_ABC(union PackedUnion);
  SHOW_ABC(struct Aligned), SHOW_ABC(struct AlignedField), SHOW_ABC(struct UnderAligned);
  SHOW_ABC(struct PackedAndAligned), SHOW_ABC(struct PacksAligned);
  SHOW_ABC(struct Pragma), SHOW_ABC(struct PragmaOverField), SHOW_ABC(struct PragmaUnderRecord);
  SHOW_ABC(struct AfterPragma);
}
