// Where bit-fields start, and what they do to their record's alignment.

#include "show.h"

#define PACKED __attribute__((packed))
#define SHOW_ABC(type) SHOW(type); SHOW_BITS(type, a); SHOW_BITS(type, b); SHOW_BITS(type, c)

struct Adjacent { unsigned a : 3, b : 7, c : 22; };
struct Straddling { unsigned a : 20, b : 20, c : 12; };
struct Mixed { char a : 5; long b : 50; short c : 10; };
struct AfterField { char a; int b : 9; char c; };
struct Flags { _Bool a : 1; unsigned char b : 7; _Bool c : 1; };
struct ZeroWidth { char a : 1; int : 0; char b : 1; long : 0; char c; };
struct EndsInZeroWidth { char a, b, c; int : 0; };
struct Unnamed { char a; long : 7; char b : 2; int : 30; char c : 1; };
struct Aligned { char a : 1; int b : 3 __attribute__((aligned(8))); char c : 2; };
union Union { char a : 3; int b : 17; long : 40; short c : 1; };

struct PACKED Packed { char a : 3; int b : 31; long c : 60; };
struct PACKED PackedZeroWidth { char a : 3; int : 0; int b : 3; char c; };
struct PackedField { char a : 7; int b : 30 PACKED; char c : 7; };
union PACKED PackedUnion { char a : 3; int b : 17; short c : 1; };

#pragma pack(2)
struct Pragma { char a : 7; int b : 30; long c : 60; };
struct PragmaZeroWidth { char a; long : 0; char b : 1, c : 1; };
struct PACKED PragmaAndPacked { char a; int b : 3; char c; };
#pragma pack()

int main(void) {
  SHOW_ABC(struct Adjacent);
  SHOW_ABC(struct Straddling);
  SHOW_ABC(struct Mixed);
  SHOW_ABC(struct AfterField);
  SHOW_ABC(struct Flags);
  SHOW_ABC(struct ZeroWidth);
  SHOW_ABC(struct EndsInZeroWidth);
  SHOW_ABC(struct Unnamed);
  SHOW_ABC(struct Aligned);
  SHOW_ABC(union Union);
  SHOW_ABC(struct Packed);
  SHOW_ABC(struct PackedZeroWidth);
  SHOW_ABC(struct PackedField);
  SHOW_ABC(union PackedUnion);
  SHOW_ABC(struct Pragma);
  SHOW_ABC(struct PragmaZeroWidth);
  SHOW_ABC(struct PragmaAndPacked);
}
