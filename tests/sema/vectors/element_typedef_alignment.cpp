// A vector has an alignment of its own, whatever its element's typedef asks for.
typedef unsigned short Half __attribute__((aligned(2)));
typedef Half Eight __attribute__((vector_size(16)));
struct Holder { char c; Half four __attribute__((vector_size(8))); };
static_assert(alignof(Eight) == 16 && sizeof(Holder) == 16, "");
int main() {}
