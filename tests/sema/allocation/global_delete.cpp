// `::delete` frees the complete object with the global function, even through a virtual destructor.
#include <stdio.h>
struct First { virtual ~First() {} long x; };
struct Second { virtual ~Second() {} static void operator delete(void *) { puts("member"); } };
struct Both : First, Second { ~Both() { puts("~Both"); } };
int main() { Second *second = ::new Both; ::delete second; }
