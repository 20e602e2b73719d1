// What is called is evaluated before the arguments, and `new` allocates before it evaluates its initialiser.
// JUDGE: clang
#include "../test.h"

struct Item {
  Item(int) {}
  void use(int) {}
  static void shared(int) {}
  static void *operator new(size_t) {
    static char room[8];
    return say("allocate", room);
  }
};
void function(int) {}

int main() {
  Item item(0);
  CASE("pointer") say("callee", &function)(say("argument", 1));
  CASE("method") say("object", item).use(say("argument", 1));
  CASE("static method") say("object", item).shared(say("argument", 1));
  CASE("new") new Item(say("argument", 1));
}
