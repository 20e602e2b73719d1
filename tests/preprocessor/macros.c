// Macro expansion in its corners. The tokens must be those of clang.

// Rescanning and names met inside their own expansion.
#define self self + 1
#define ping pong
#define pong ping
#define call(f) f(2)
#define twice(x) ((x) * 2)
#define same(x) x
#define open same(
#define later(a) a * again
#define again(a) later(a)
self ping pong call(twice) call(call) same(same)(1) same(same(self)) open self) later(2)(9)
#define swallow same(swallow
swallow)
twice + twice
(3)
twice
#define AFTER_A_NAME 1
(4)

// Deferred expansion.
#define NOTHING
#define defer(m) m NOTHING
#define expand(...) __VA_ARGS__
#define one() 1
defer(one)() expand(defer(one)())

// Stringifying.
#define text(...) #__VA_ARGS__
#define value(...) text(__VA_ARGS__)
text() text(  a  +   b  ) text("q\n" '\'' '"') text(a/**/b) text(a,b , c) text(<: %> @) text(a
b)
value(a NOTHING+b) value(same( x )y) value(-same(-)) value(__LINE__) text(\n)

// Pasting.
#define join(a, b) a ## b
#define join3(a, b, c) a##b##c
#define hashes # ## #
join(se, lf) join(,) join(a,) join(,b) join(1, e3) join(., 5) join(<<, =) join(L, "w") join(a b, c d)
join3(,,) join3(1,,3) join3(,2,3) join3(1,2,) join(self, self) join(one, )() value(x hashes y)
#define spaced(a, b) value([ a##b ] [a ## b])
spaced(, y) spaced(x, )

// Variable arguments.
#define log(format, ...) printf(format, ## __VA_ARGS__)
#define named(format, rest...) printf(format, ##rest) rest
#define only(...) f(0, ## __VA_ARGS__)
log("a") log("a",) log("a", self, (1, 2)) named(1) named(1, 2, 3) only() only(1)
#define optional(a, ...) g(a __VA_OPT__(, (a)) __VA_ARGS__)
#define optional_paste(a, ...) a ## __VA_OPT__(x a ## a) ## z #__VA_OPT__(a  b)
optional(1) optional(1,) optional(1, NOTHING) optional(1, 2) optional_paste(p) optional_paste(p, 1)

// Directives among arguments, and tokens that must not fuse.
twice(
#if 0
  1
#else
  2
#endif
)
#define minus -
-minus minus-1 same(a)same(b) same(1)same(.) same(/)same(/) same(.)same(.)same(.)

// Lines joined by a backslash.
#def\
ine lo\
ng 1\
2 "a\
b" +\
= /\
* comment *\
/ 3 // comment \
still the comment
long

// Saved macros, counters and lines.
#pragma push_macro("minus")
#undef minus
minus
_Pragma("pop_macro(\"minus\")") minus
__COUNTER__ twice(__COUNTER__) join(c, __COUNTER__) __LINE__ __INCLUDE_LEVEL__ __FILE_NAME__
#line 500 "dir\\other.c"
__LINE__ __FILE__
# 7 "marked.c" 3
__LINE__ __FILE__
