// Temporaries, parameters, locals, elements, fields and bases are destroyed in a constant expression as at run time.
// JUDGE: clang
// FLAGS: -std=c++20
#include "../test.h"

struct Log { char text[64] = {}; int size = 0; };
struct Noisy {
  Log *log;
  char name;
  constexpr Noisy(Log &log, char name) : log(&log), name(name) {}
  constexpr ~Noisy() { log->text[log->size++] = name; }
};
struct Whole : Noisy {
  Noisy items[2];
  union { Noisy variant; };
  constexpr Whole(Log &log) : Noisy(log, 'b'), items{{log, '0'}, {log, '1'}}, variant(log, 'v') {}
  constexpr ~Whole() { log->text[log->size++] = 'w'; }
};
constexpr bool take(Noisy) { return true; }

constexpr void play(Log &log) {
  Noisy first(log, 'f');
  const Noisy &extended = Noisy(log, Noisy(log, 't').name + 1);
  Noisy(log, 'd');
  if (take(Noisy(log, 'p'))) log.text[log.size++] = '!';
  for (int pass = 0;; pass++) {
    Noisy inner(log, 'i');
    if (pass) break;
  }
  delete[] new Noisy[2]{{log, 'x'}, {log, 'y'}};
  Whole whole(log);
}
constexpr Log recorded() {
  Log log;
  play(log);
  return log;
}

int main() {
  constexpr Log compiled = recorded();
  Log run;
  play(run);
  printf("%s\n%s\n", compiled.text, run.text);
}
