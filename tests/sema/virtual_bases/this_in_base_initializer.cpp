// A base's initialiser may reach a virtual base, which is constructed by then.
#include <stdio.h>
struct Buffer { int size = 7; };
struct Stream { Stream(Buffer *buffer) { printf("%d\n", buffer->size); } };
struct File : Stream, virtual Buffer { File() : Stream(this) {} };
struct Log : File { long more[3]; };
int main() { File file; Log log; }
