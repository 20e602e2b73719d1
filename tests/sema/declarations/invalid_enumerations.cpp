// An enumeration is defined once, over an integer type that holds its values.
enum A { a };
struct A *pointer;  // error: 'A' was declared as an enum
struct B;
enum B { b };  // error: 'B' was not declared as an enum
enum C { c };
enum C { again };  // error: redefinition of 'C'
enum D : float { d };  // error: non-integral type 'float' is an invalid underlying type
enum E : unsigned char { last = 255, beyond };  // error: enumerator value 256 does not fit in 'unsigned char'
