// Formatted output and input, string streams and file streams.
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <memory>
#include <sstream>
#include <unistd.h>
#include <vector>

using namespace std;

struct Early {
  Early() { cout << "before main\n"; }
  ~Early() { cout << "after main\n"; }
} early;

void output() {
  for (auto side : {left, right, internal}) {
    for (auto base : {dec, hex, oct}) {
      ostringstream out;
      out << side << base << showbase << showpos << setfill('*');
      out << setw(8) << 42 << setw(14) << -42 << setw(4) << 0 << setw(6) << 42u << short(-1) << setw(3) << 'c'
          << setw(5) << "ab" << uppercase << 255L << true << boolalpha << setw(7) << false;
      cout << out.str() << '\n';
    }
  }
  for (auto style : {defaultfloat, fixed, scientific, hexfloat}) {
    stringstream out;
    out << style;
    for (double value : {0.0, -1.5, 1234567.891, 1e-7, numeric_limits<double>::infinity()}) {
      out << value << ' ' << setprecision(0) << value << ' ' << setprecision(9) << showpoint << uppercase << internal
          << setw(16) << float(value) << noshowpoint << nouppercase << setprecision(6) << '|';
    }
    cout << out.rdbuf() << '\n';
  }
  cout << (void *)0 << ' ' << (void *)255 << ' ' << quoted("a\"b") << endl;
  printf("in step with printf\n");
}

template <class T> void input(ios_base &(*style)(ios_base &) = dec) {
  for (const char *text : {"12 ", " -7x", "+", "", "1.5e3,", "1e", ".5", "0x1f", "99999999999", "-70000", "1e999", "true"}) {
    istringstream in(text);
    T value = T();
    in >> style >> value;
    cout << value << ':' << in.fail() << in.eof();
    in.clear();
    cout << in.tellg() << ' ';
  }
  cout << '\n';
}

void lines() {
  stringstream both;
  both << "first line\n\n" << 12 << " \"x \\\" y\" rest,of it";
  string line, word;
  char piece[4];
  int number;
  getline(both, line).ignore(100, '\n') >> number >> quoted(word) >> ws;
  both.getline(piece, sizeof piece);
  cout << line << number << word << piece << both.gcount() << !both << '\n';
  both.clear();
  cout << char(both.get()) << char(both.unget().peek()) << both.tellp();
  while (getline(both, line, ',')) cout << '[' << line << ']';
  both.str("abc");
  both.clear();
  both << 'X';
  cout << both.str() << '\n';

  istringstream numbers("1 2 3 x");
  copy(istream_iterator<int>(numbers), istream_iterator<int>(), ostream_iterator<int>(cout, ","));
  numbers.clear();
  numbers.exceptions(ios::failbit);
  try { numbers >> number; } catch (const ios_base::failure &error) { cout << error.what() << '\n'; }
}

void files() {
  char path[] = "/tmp/streams-XXXXXX";
  close(mkstemp(path));
  ofstream(path) << "alpha " << 1.25 << '\n';
  make_unique<ofstream>(path, ios::app)->write("beta\0", 5);

  fstream file(path, fstream::in | fstream::out | fstream::binary | fstream::ate);
  cout << file.is_open() << file.tellg();
  string word;
  file.seekg(0) >> word;
  file.seekp(0) << 'A';
  fstream moved = move(file);
  moved.close();

  ifstream in(path);
  const vector<char> bytes{istreambuf_iterator<char>(in), istreambuf_iterator<char>()};
  char tail[8];
  in.seekg(-5, in.end).read(tail, sizeof tail);
  cout << word << bytes[0] << bytes.size() << tail << in.gcount() << in.eof();
  remove(path);
  cout << !ifstream(path) << '\n';
}

struct Shouting : streambuf {
  int overflow(int character) override { return putchar(toupper(character)); }
};

int main() {
  output();
  input<int>(); input<int>(hex); input<unsigned short>(); input<double>(); input<bool>(); input<bool>(boolalpha);
  input<string>();
  lines();
  files();
  Shouting shouting;
  streambuf *usual = cout.rdbuf(&shouting);
  cout << "quiet " << 1 << endl;
  cout.rdbuf(usual);
}
