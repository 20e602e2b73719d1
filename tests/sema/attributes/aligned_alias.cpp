// An alias declaration takes an alignment as a typedef does.
using Standard [[gnu::aligned(16)]] = int;
using Gnu __attribute__((aligned(32))) = int;
struct First { char c; Standard i; };
struct Second { char c; Gnu i; };
static_assert(sizeof(First) == 32 && sizeof(Second) == 64, "");
enum class alignas(4) Natural : int {};
int main() {}
