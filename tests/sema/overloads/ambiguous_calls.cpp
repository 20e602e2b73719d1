// No overload is chosen when none is at least as good in every argument, or when user conversions differ.
void width(long);
void width(double);
void crossed(int, long);
void crossed(long, int);

struct Left { Left(int); };
struct Right { Right(long); };
void made(Left);
void made(Right);

void use() {
  width(1);       // error: ambiguous
  crossed(1, 1);  // error: ambiguous
  made(1);        // error: ambiguous
}
