// Brackets may nest only so deep.
// JUDGE: none
#define TWICE(x) ((x))
#define TIMES_8(x) TWICE(TWICE(TWICE(TWICE(x))))
#define TIMES_64(x) TIMES_8(TIMES_8(TIMES_8(TIMES_8(TIMES_8(TIMES_8(TIMES_8(TIMES_8(x))))))))
#define TIMES_512(x) TIMES_64(TIMES_64(TIMES_64(TIMES_64(TIMES_64(TIMES_64(TIMES_64(TIMES_64(x))))))))
int n = TIMES_512(TIMES_512(TIMES_512(1)));  // error: bracket nesting level exceeded maximum of 1024
