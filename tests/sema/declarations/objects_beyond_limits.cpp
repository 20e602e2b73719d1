// Code generation refuses what it cannot hold, address or copy.
// JUDGE: none
void a() { char huge[1L << 31]; }  // error: an object on the stack exceeds the limit of 1073741824 bytes
char b[1L << 29] = {1};  // error: an object that does not start as zero exceeds the limit of 268435456 bytes
struct alignas(64) Aligned {};
void c() { throw Aligned(); }  // error: cannot throw an object that is aligned to more than 16 bytes
struct __attribute__((packed)) Spread { char low : 1; unsigned __int128 wide : 128; };  // error: a bit-field that spans more
int d(Spread *spread) { return spread->wide; }
struct Left { virtual Left *get(int, ...); };
struct Other { virtual void first(); };
struct Both : Other, Left { Both *get(int, ...) override; };
Both *Both::get(int, ...) { return this; }  // error: a variadic overrider whose result needs adjusting
