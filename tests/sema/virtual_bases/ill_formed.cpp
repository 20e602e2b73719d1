// A virtual base has no fixed offset, and each of its functions has one final overrider.
struct Top { int x; virtual void f(); };
struct Left : virtual Top { void f() override; };
struct Right : virtual Top { void f() override; };
struct Both : Left, Right {}; // error: more than one final overrider
Left *down(Top *top) { return static_cast<Left *>(top); } // error: via virtual base
int Left::*field = &Top::x; // error: via a virtual base
