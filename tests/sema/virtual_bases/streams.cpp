// A class may derive from the library's streams, whose vtables and VTTs are in the library.
#include <iostream>
#include <sstream>
struct Upper : std::streambuf {
  int overflow(int c) override { return std::cout.put(c >= 'a' && c <= 'z' ? c - 32 : c), c; }
};
struct Shout : private virtual Upper, std::ostream { Shout() : std::ostream(this) {} };
struct Both : std::stringstream { int extra = 5; };
int main() {
  Shout() << "quiet " << 1 << '\n';
  std::ios *stream = new Both;
  auto &both = dynamic_cast<Both &>(*stream);
  both << "12 words";
  int number;
  std::string word;
  both >> number >> word;
  std::cout << number + both.extra << word << std::endl;
  delete stream;
}
