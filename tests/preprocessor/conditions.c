// Conditional directives. The tokens must be those of clang.

#define ONE 1
#define HAS_ONE defined(ONE)
#define add(a, b) a + b

#if 2 + 3 * 4 == 14 && (1 ? 2 : 3) == 2 && 7 / 2 == 3 && -7 % 2 == -1 && (6 ^ 3 | 8 & 12) == 13
arithmetic
#endif
#if -1 > 0u && -1 < 0 && (0 ? 1u : -1) > 0 && ~0 >> 63 == -1 && ~0u >> 63 == 1 && (-1 << 1u) < 0
signedness
#endif
#if 0xffffffffffffffff > 0 && 010 == 8 && 0b11 == 3 && 'a' == 97 && '\377' < 0 && L'\0' - 1 < 0
literals
#endif
#if (0 && 1 / 0) || (1 || 1 % 0) && (1 ? 1 : 1 / 0) && (0 ? 1 : 0 ? 0 : 1)
unevaluated
#endif
#if defined ONE && defined(add) && !defined NONE && !NONE && HAS_ONE && add(ONE, 1) == 2 && !add
names
#endif
#if true
true_is_one
#endif

#if 0
  It's "anything, #else and /* no comment
  09x /* with
  #endif */ in a comment "/*" too
  #if garbage (
  #error no
  #else
  #unknown
  #endif
#elif 0
  no
/* before */ # /* and after */ elif ONE
  third_branch
#elif 1 / 0
  no
#else
  no
#endif

#ifdef NONE
#elifndef NONE
elifndef
#endif
#

#if __has_include(<linux/errno.h>) && __has_include("macros.c") && !__has_include(<no/such.h>)
has_include
#endif
#if defined __has_attribute && __has_attribute(__aligned__) && !__has_attribute(no_such) && !__has_builtin(no_such)
has_attribute
#endif
%:define DIGRAPH(a) %:a <% a %:%: a %>
DIGRAPH(x)
