// Copy-initialisation does not use what is explicit.
// JUDGE: clang
struct Size { explicit Size(int); };
struct Flag { explicit operator bool() const; };

void use(Flag flag) {
  Size direct(1), braced{1};
  Size copied = 1;    // error: Size
  Size listed = {1};  // error: explicit
  if (flag && !flag) {}
  bool converted = flag;  // error: Flag
}
