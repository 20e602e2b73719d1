// <<, >>, [], ->*, comma, && and || evaluate their left operand first, overloaded or not.
// JUDGE: clang
#include "../test.h"

struct Box { int value; };
void operator<<(Box, int) {}
void operator&&(Box, int) {}
void operator,(Box, int) {}
void operator->*(Box, int) {}

int main() {
  Box box{1};
  int items[2] = {1, 2};
  CASE("<<") say("left", box) << say("right", 1);
  CASE("&&") say("left", box) && say("right", 1);
  CASE(",") say("left", box), say("right", 1);
  CASE("->*") say("left", box)->*say("right", 1);
  CASE("built-in >>") say("left", 8) >> say("right", 1);
  CASE("array[index]") say("left", items)[say("right", 1)] = 0;
  CASE("index[array]") say("left", 1)[say("right", items)] = 0;
  CASE(".*") say("left", box).*say("right", &Box::value) = 0;
}
