// A variadic function may override one of a virtual base.
#include <stdarg.h>
#include <stdio.h>
struct Sink { int pad; virtual void put(int count, ...) = 0; };
struct Console : virtual Sink {
  int offset = 10;
  void put(int count, ...) override {
    va_list list;
    va_start(list, count);
    while (count--) printf("%d\n", va_arg(list, int) + offset);
    va_end(list);
  }
};
int main() { Console console; Sink &sink = console; sink.put(2, 3, 4); }
