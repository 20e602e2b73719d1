// The types that cross between two compilers' code. Each entry has a name, a sample and a test of a value `v`.
typedef struct { char a, b, c; } ThreeBytes;
typedef struct { short a, b, c; } ThreeShorts;
typedef struct { unsigned x, y, z; } Dim3;
typedef struct { float x, y; } TwoFloats;
typedef struct { float x, y, z; } ThreeFloats;
typedef struct { double x, y; } TwoDoubles;
typedef struct { double real; int whole; } RealFirst;
typedef struct { int whole; float real; double other; } Mixed;
typedef struct { int low : 5; unsigned high : 20; float real; } Bits;
typedef struct __attribute__((packed)) { char tag; long value; } Packed;
typedef struct { char text[21]; } OddSized;
typedef struct { long cells[40]; } Large;
typedef union { double real; long whole; } Either;
typedef struct { signed char value; } Small;

#define SHAPES(X)                                                                                \
    X(ThreeBytes, ((ThreeBytes){1, -2, 3}), v.a == 1 && v.b == -2 && v.c == 3)                   \
    X(ThreeShorts, ((ThreeShorts){1, -2, 3}), v.a == 1 && v.b == -2 && v.c == 3)                 \
    X(Dim3, ((Dim3){1, 2, 3}), v.x == 1 && v.y == 2 && v.z == 3)                                 \
    X(TwoFloats, ((TwoFloats){1.5, 2}), v.x == 1.5 && v.y == 2)                                  \
    X(ThreeFloats, ((ThreeFloats){1.5, 2, 3}), v.x == 1.5 && v.y == 2 && v.z == 3)               \
    X(TwoDoubles, ((TwoDoubles){1.5, 2}), v.x == 1.5 && v.y == 2)                                \
    X(RealFirst, ((RealFirst){1.5, -2}), v.real == 1.5 && v.whole == -2)                         \
    X(Mixed, ((Mixed){-1, 2.5, 3}), v.whole == -1 && v.real == 2.5 && v.other == 3)              \
    X(Bits, ((Bits){-3, 99999, 2.5}), v.low == -3 && v.high == 99999 && v.real == 2.5)           \
    X(Packed, ((Packed){'t', -5000000000}), v.tag == 't' && v.value == -5000000000)              \
    X(OddSized, ((OddSized){"twenty characters..."}), v.text[0] == 't' && v.text[19] == '.')     \
    X(Large, ((Large){{1, [39] = 2}}), v.cells[0] == 1 && v.cells[20] == 0 && v.cells[39] == 2)  \
    X(Either, ((Either){.real = 1.5}), v.real == 1.5)                                            \
    X(Small, ((Small){-7}), v.value == -7)

// `crowded` leaves one register of each kind, so that a shape which needs two goes to the stack whole.
#define DECLARE(side, Shape)                                                                               \
    Shape side##_echo_##Shape(Shape v);                                                                    \
    int side##_crowded_##Shape(long, long, long, long, long, double, double, double, double, double, double, \
                               double, Shape v, long whole, double real);                                  \
    int side##_call_back_##Shape(Shape (*callback)(Shape));                                                \
    int side##_variadic_##Shape(int count, ...);

#define DECLARE_BOTH(Shape, sample, test) DECLARE(ours, Shape) DECLARE(theirs, Shape)
SHAPES(DECLARE_BOTH)

#define JOIN_EXPANDED(side, rest) side##rest
#define JOIN(side, rest) JOIN_EXPANDED(side, rest)
