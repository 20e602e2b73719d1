// Each argument of printf must have the type that its conversion reads, but for its sign.
// JUDGE: clang
#include <stdio.h>

enum Colour { red };

void wrong(int whole, long wide, float real, const char *text, size_t size) {
  printf("%d", real);         // warning: '%d' expects 'int', but gets 'double'
  printf("%5.2f", whole);     // warning: '%5.2f' expects 'double'
  printf("%d", size);         // warning: gets 'unsigned long'
  printf("%ld", whole);       // warning: expects 'long'
  printf("%lld", wide);       // warning: expects 'long long'
  printf("%Lf", real);        // warning: expects 'long double'
  printf("%s", whole);        // warning: expects 'char *'
  printf("%s", &whole);       // warning: expects 'char *'
  printf("%c", text);         // warning: gets 'const char *'
  printf("%p", wide);         // warning: expects 'void *'
  printf("%*d", wide, 1);     // warning: '%*d' expects 'int'
  printf("%f", int(real));    // warning: gets 'int'
  fprintf(stderr, "%d", 1.);  // warning: [-Wformat]
}

void right(int whole, long wide, float real, const unsigned char *bytes, size_t size, const char *format) {
  printf("%u %x %c %hd %hhu %d %d %d", whole, 1U, 'a', short(1), whole, true, red, 'a');
  printf("%ld %lu %zu %zd %td %jd %llx", wide, wide, size, size, wide, wide, 1ULL);
  printf("%f %lf %-+8.3e %Lg %*.*f", real, 1.0, real, 1.0L, 8, whole, real);
  printf("%s %ls %lc %p %p %% %m", bytes, L"wide", L'w', &whole, nullptr);
  printf("%2$d %1$s", "numbered", 1);
  printf(format, real);
}
