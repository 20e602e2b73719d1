// A value must have exactly one conversion to the type that its context needs.
struct Plain {};
struct Derived : Plain {};
struct Both { operator int(); operator long(); };
float a = Both();  // error: conversion from 'Both' to 'float' is ambiguous
enum class Scoped {};
void b(Scoped scoped) { if (scoped) {} }  // error: value of type 'Scoped' is not contextually convertible to 'bool'
void c() { switch (1.5) {} }  // error: expression must have an integer type, not 'double'
int *d(const int *p) { return reinterpret_cast<int *>(p); }  // error: reinterpret_cast from 'const int *' to 'int *'
Derived *e(Plain *p) { return dynamic_cast<Derived *>(p); }  // error: 'Plain' is not polymorphic
