// A field has a known type, and only a field of an integer type can have a width.
struct Shape { virtual void draw() = 0; };
struct A { auto n = 1; };  // error: a non-static data member cannot be 'auto' or 'constexpr'
struct B { float f : 3; };  // error: bit-field has non-integral type 'float'
struct C { int n : -1; };  // error: the width of this bit-field must be from 0 to 32
struct D { static int n : 3; };  // error: only a non-static data member can be a bit-field
struct E { Shape shape; };  // error: field has abstract type 'Shape'
