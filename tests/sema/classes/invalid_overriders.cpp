// `virtual`, `override`, `final` and `= 0` must agree with the bases.
struct Base { virtual void last() final; virtual int size(); };
struct A { virtual A(); };  // error: only a non-static method that is no template or constructor can be virtual
struct B { void f() final; };  // error: only virtual member functions can be marked 'final'
struct C : Base { void last(); };  // error: declaration of 'C::last' overrides a 'final' function
struct D : Base { virtual void other() override; };  // error: 'D::other' marked 'override' but does not override any
struct E : Base { long size(); };  // error: this function returns 'long', but the one that it overrides returns 'int'
struct F { void f() = 0; };  // error: only a virtual function can be declared pure
