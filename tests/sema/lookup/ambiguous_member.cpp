// A name in two bases is ambiguous before overloads are considered.
struct Left { void run(int); };
struct Right { void run(const char *); };
struct Both : Left, Right {};
struct Merged : Left, Right {
  using Left::run;
  using Right::run;
};

void use(Both both, Merged merged) {
  merged.run(1);
  both.run(1);  // error: ambiguous
}
