// Mistakes in expressions and statements. Each marked line has one.
struct Point { int x, y; };
enum class Colour { red, green };
int takes_two(int, int);
void takes_reference(int &);
void overloaded(long);
void overloaded(double);

int expressions(Point point, Point *pointer, const int limit, float *data, void *raw) {
  undeclared = 1;                       // error
  limit = 2;                            // error
  pointer.x = 3;                        // error
  point->x = 4;                         // error
  point.z = 5;                          // error
  takes_two(1);                         // error
  takes_two(1, 2, 3);                   // error
  takes_two(point, 2);                  // error
  takes_reference(6);                   // error
  overloaded(7);                        // error
  int *wrong = data;                    // error
  float *typed = raw;                   // error
  int remainder = data[0] % 2;          // error
  data[1.5f] = 0;                       // error
  point + point;                        // error
  &takes_two(1, 2);                     // error
  int number = Colour::red;             // error
  if (point) return 0;                  // error
  static_cast<int *>(data);             // error
  reinterpret_cast<int *>(&limit);      // error
  int narrow{2.5};                      // error
  int pair[2] = {1, 2, 3};              // error
  char text[3] = "abc";                 // error
  return;                               // error
}

void statements(int value) {
  break;                                // error
  int twice;
  int twice;                            // error
  switch (value) {
    case 1: break;
    case 1: break;                      // error
    case value: break;                  // error
  }
  switch (value) {
    case 1: int skipped = 0; break;
    case 2: break;                      // error
  }
  int &unbound;                         // error
  const int unset;                      // error
  auto lambda = [] { return value; };   // error
  auto copy = [value] { value = 1; };   // error
  return 1;                             // error
}

void labels() {
  goto nowhere;                         // error
}

void jumps_and_exceptions(int way) {
  if (way == 1) goto tried;                 // error
  try {
  tried:
    if (way == 2) goto caught;              // error
    if (way == 3) goto tried;
  } catch (...) {
  caught:
    goto out;
  }
out:;
}
