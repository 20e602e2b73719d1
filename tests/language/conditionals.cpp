// GNU's `a ?: b`, conditionals of unlike pointers, and conditionals and structured bindings that denote bit-fields.
#include <stdio.h>

static int calls;
static int counted(int value) { return ++calls, value; }

struct Text {
    const char *characters;
    Text(const char *characters) : characters(characters) { printf("made %s\n", characters ?: "nothing"); }
    Text(const Text &other) : characters(other.characters) { puts("copied"); }
    ~Text() { printf("destroyed %s\n", characters ?: "nothing"); }
    explicit operator bool() const { return characters; }
};

constexpr int either(int first, int second) { return first++ ?: second + first; }
static_assert(either(0, 4) == 5 && either(3, 4) == 3 && (0 ?: 2) == 2);
template <int Size> auto room(char (&)[Size]) -> decltype(Size ?: 1) { return Size ?: 1; }
int at_start = counted(0) ?: counted(7);

struct Flags {
    unsigned low : 3;
    int : 2;
    unsigned high : 5;
    int whole;
};

static void show(const Flags &flags) { printf("%u %u %d\n", flags.low, flags.high, flags.whole); }

static void omitted_operands() {
    int result = counted(5) ?: counted(6);
    printf("%d %d %d %g\n", at_start, result, calls, 0 ?: 2.5);
    int zero = 0, other = 1;
    (zero ?: other) = 9;
    char buffer[3] = "ab";
    printf("%d %d %s %d\n", zero, other, buffer ?: "none", room(buffer));

    const char *null = nullptr;
    puts(null ?: Text("fallback").characters);
    Text chosen = Text(nullptr) ?: Text("second");
    Flags flags = {0, 7, 0};
    printf("%u %d\n", flags.low ?: flags.high, [&] { return zero ?: other; }());
}

static void choices(bool first) {
    Flags one = {1, 2, 3}, two = {4, 5, 6};
    (first ? one.low : two.high) = counted(29);
    (first ? one.high : first ? one.low : two.low) += 6;
    ++(first ? two.low : two.high);
    unsigned before = (first ? two.high : one.low)--;
    const unsigned &copy = first ? one.low : one.high;
    one.low = one.high = 0;
    show(one);
    show(two);
    printf("%u %u %u %d\n", before, copy, (first ? one.low : two.high) = 15, calls);
}

static void bindings() {
    Flags flags = {1, 2, 3};
    auto &[low, high, whole] = flags;
    low = 13;
    high += whole++;
    auto [own_low, own_high, own_whole] = flags;
    own_low++;
    show(flags);
    printf("%u %u %d %zu\n", own_low, own_high, own_whole, sizeof(decltype(low)));
}

// Pointers meet in a type with the qualifiers of both, at every level.
template <class, class> constexpr bool same = false;
template <class T> constexpr bool same<T, T> = true;
static bool are_equal(const char ***left, char *volatile **right) {
    static_assert(same<decltype(true ? left : right), const char *const volatile *const *>);
    return left == right;
}

int main() {
    omitted_operands();
    choices(true);
    choices(false);
    bindings();
    printf("%d\n", are_equal(nullptr, nullptr));
}
