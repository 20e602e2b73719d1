// A private base hides its members and the conversion to it. A using-declaration or a C cast gets past that.
// JUDGE: clang
struct Base { int shown, hidden; };
struct Derived : private Base { using Base::shown; };

void use(Derived &derived) {
  derived.shown = 1;
  derived.hidden = 1;  // error: Base
  Base &cast = (Base &)derived;
  Base &converted = derived;  // error: Base
}
