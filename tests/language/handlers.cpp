// Which handler takes an exception, what it receives, and how it may end.

#include <stdlib.h>

#include "trace.h"

struct Left {
  int left = 1;
  virtual ~Left() {}
};
struct Right {
  int right = 2;
  virtual const char *name() const { return "right"; }
};
struct Both : Left, Right {
  const char *name() const override { return "both"; }
};
struct Hidden : private Right {};
enum class Colour { red, green };
struct Large {
  long values[4];
};

template <class T> void classify(T value) {
  try {
    throw value;
  } catch (int number) {
    printf("int%d ", number);
  } catch (const double &number) {
    printf("double%g ", number);
  } catch (const char *text) {
    printf("text:%s ", text ? text : "null");
  } catch (Colour colour) {
    printf("colour%d ", (int)colour);
  } catch (Right &object) {
    printf("%s%d ", object.name(), object.right);
  } catch (const Right *const &pointer) {
    printf("pointer:%s%d ", pointer->name(), pointer->right);
  } catch (void *) {
    printf("address ");
  } catch (Large large) {
    printf("large%ld ", large.values[3]);
  } catch (...) {
    printf("other ");
  }
}

int leave(int way) {
  for (int turn = 0; turn < 2; turn++) {
    try {
      Trace local(turn);
      if (way == 0) return 10;
      throw Trace(way * 10);
    } catch (Trace &) {
      Trace local(5);
      if (way == 1) continue;
      if (way == 2) break;
      if (way == 3) goto out;
      return 40;
    }
  }
  return 20;
out:
  return 30;
}

void throw_again() { throw; }
int checked(int value) { return value > 0 ? value : throw Colour::green; }
int &chosen(int *pointer) { return pointer ? *pointer : throw 0; }
Large large(int value) { return value ? Large{{1, 2, 3, value}} : throw 1; }
int compare(const void *, const void *) { throw 9; }

template <class T> struct Guarded {
  int divide(T by) const try {
    Trace local(by);
    return 12 / checked(by);
  } catch (Colour) {
    return -by;
  } catch (...) {
    return 0;
  }
  int after = 1;
};

int main() try {
  CASE("matching");
  Both both;
  long number = 3;
  classify(1), classify(2.5), classify("text"), classify(nullptr), classify(Colour::green), classify(both);
  classify(&both), classify(&number), classify(number), classify(Hidden()), classify(large(4));

  CASE("copy");
  try {
    throw Trace(1);
  } catch (Trace copy) {
    printf("got%d ", copy.id);
  }

  CASE("slice");
  try {
    throw both;
  } catch (Right sliced) {
    printf("%s%d ", sliced.name(), sliced.right);
  }

  CASE("rethrow");
  try {
    try {
      throw Trace(1);
    } catch (int) {
      printf("wrong ");
    } catch (Trace &trace) {
      trace.id = 2;
      throw_again();
    } catch (...) {
      printf("wrong ");
    }
  } catch (const Trace &trace) {
    printf("got%d ", trace.id);
  }

  CASE("replace");
  try {
    Trace outer(1);
    try {
      try {
        throw Trace(2);
      } catch (int) {
        printf("wrong ");
      }
    } catch (...) {
      try {
        throw Trace(3);
      } catch (...) {
        printf("inner ");
      }
      throw Trace(4);
    }
  } catch (Trace &trace) {
    printf("got%d ", trace.id);
  }

  for (int way = 0; way < 5; way++) {
    CASE("leave");
    printf("gives%d", leave(way));
  }

  CASE("conditional");
  for (int value = 0; value < 2; value++) {
    try { printf("%d ", checked(value)); } catch (Colour) { printf("colour "); }
    try { printf("%d ", chosen(value ? &value : nullptr)); } catch (int) { printf("null "); }
    try { printf("%ld ", large(value).values[3]); } catch (int) { printf("zero "); }
  }

  CASE("through C");
  try {
    int values[] = {2, 1};
    qsort(values, 2, sizeof(int), compare);
  } catch (int code) {
    printf("got%d ", code);
  }

  CASE("bad cast");
  try {
    Left left, &reference = left;
    printf("%d ", dynamic_cast<Both &>(reference).right);
  } catch (...) {
    printf("refused ");
  }

  CASE("function try block");
  for (int by = -2; by < 4; by += 5) printf("%d ", Guarded<int>().divide(by));
  throw 0;
} catch (int status) {
  CASE("end");
  return status;
}
