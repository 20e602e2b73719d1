// Each line that ends in a note is an error, for that reason.

int variable = 1;
const int dynamic = variable;
extern const int unknown;
const volatile int port = 1;
constexpr int table[3] = {1, 2, 3};
struct Pair { int first[2], second; };
constexpr Pair pair = {{1, 2}, 3};
union Number { int whole; float real; };
constexpr Number number = {1};
struct Cache { mutable int hits; };
constexpr Cache cache = {1};
thread_local int per_thread;

void *operator new(unsigned long);
int ordinary() { return 1; }
constexpr int undefined();
constexpr int forever(bool go) { while (go) {} return 0; }
constexpr int bottomless(int n) { return bottomless(n + 1); }
constexpr int falls_off(int n) { if (n) return n; }
constexpr int *dangling() { int local = 1; return &local; }
constexpr int modify(int &target) { return target = 2; }
constexpr const int *address(const int &value) { return &value; }

constexpr int sum = 2147483647 + 1; // note: outside the range of representable values of type 'int'
constexpr int negation = -(-2147483647 - 1); // note: outside the range
constexpr long quotient = (-9223372036854775807 - 1) / -1; // note: of type 'long'
constexpr int truncation = (int)1e10; // note: outside the range
constexpr int division = 1 / 0; // note: division by zero
constexpr int wide_shift = 1 << 32; // note: shift count >= width of type 'int'
constexpr int negative_shift = 1 >> -1; // note: negative shift count

constexpr int from_variable = variable; // note: read of non-const variable 'variable'
constexpr int from_dynamic = dynamic; // note: initializer of 'dynamic' is not a constant expression
constexpr int from_unknown = unknown; // note: initializer of 'unknown' is unknown
constexpr int from_volatile = port; // note: volatile
constexpr int from_mutable = cache.hits; // note: read of mutable member 'hits'
constexpr float from_inactive = number.real; // note: active member 'whole'
constexpr int from_itself = from_itself + 1; // note: read of uninitialized object
constexpr int from_null = *(int *)nullptr; // note: null pointer
constexpr int past_the_end = *(table + 3); // note: outside the bounds
constexpr int before_the_start = table[-1]; // note: outside the bounds
constexpr int into_the_next_field = pair.first[2]; // note: outside the bounds
constexpr char past_the_terminator = "ab"[3]; // note: outside the bounds
constexpr float punned = *(const float *)table; // note: an object of another type as 'float'

constexpr int calls_ordinary = ordinary(); // note: non-constexpr function 'ordinary'
constexpr int calls_undefined = undefined(); // note: undefined function 'undefined'
constexpr int never_ends = forever(true); // note: maximum step limit
constexpr int too_deep = bottomless(0); // note: maximum depth of 512 calls
constexpr int no_result = falls_off(0); // note: control reached end of constexpr function
constexpr int after_its_life = *dangling(); // note: outside its lifetime
constexpr int has_an_effect = modify(variable); // note: cannot modify an object
constexpr int *allocated = new int; // note: dynamic memory allocation

constexpr const int *to_temporary = address(1); // note: pointer to temporary
constexpr int *to_thread_local = &per_thread; // note: address of 'per_thread'
constexpr bool ordered = &variable < &dynamic; // note: distance between these addresses

void function(int parameter) {
  int local = 0;
  constexpr int from_parameter = parameter; // note: function parameter 'parameter' with unknown value
  constexpr int *to_local = &local; // note: address of 'local'
}
