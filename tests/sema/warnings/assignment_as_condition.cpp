// An assignment that is a whole condition is probably a comparison, unless it has parentheses of its own.
// JUDGE: clang
int next();

void use(int x, int *pointer) {
  if (x = 0) {}                   // warning: an assignment is used as a condition [-Wparentheses]
  if ((*pointer) = next()) {}     // warning: assignment
  while (pointer = nullptr) {}    // warning: assignment
  do {} while (x = next());       // warning: assignment
  for (x = 0; x = 1; x = 2) {}    // warning: assignment
  if (int y = next(); x = y) {}   // warning: assignment
  if ((x = next())) {}
  if (bool(x = next())) {}
  if ((x = next()) != 0) {}
  if (int y = next()) {}
  if (x = 1; x) {}
  while (x -= 1) {}
}
