// Comparison operators that follow from others.
//
// Those of a class template are function templates, as the standard has them, so that a program's own operator for
// one instance is preferred and is no redefinition.
#pragma once

// Applies `macro` to each of the six operators.
#define __CHEVRONC_EACH_COMPARISON(macro) macro(==) macro(!=) macro(<) macro(>) macro(<=) macro(>=)

#define __CHEVRONC_LIST(...) __VA_ARGS__

// One operator on `a` and `b`. The template's parameters come in parentheses, and the operands' type comes last.
#define __CHEVRONC_COMPARISON(parameters, op, result, ...) \
  template <__CHEVRONC_LIST parameters>                    \
  constexpr bool operator op(const __VA_ARGS__ &a, const __VA_ARGS__ &b) { return result; }

#define __CHEVRONC_COMPARISONS(parameters, equal, less, ...)    \
  __CHEVRONC_COMPARISON(parameters, ==, equal, __VA_ARGS__)     \
  __CHEVRONC_COMPARISON(parameters, <, less, __VA_ARGS__)       \
  __CHEVRONC_COMPARISON(parameters, !=, !(a == b), __VA_ARGS__) \
  __CHEVRONC_COMPARISON(parameters, >, b < a, __VA_ARGS__)      \
  __CHEVRONC_COMPARISON(parameters, <=, !(b < a), __VA_ARGS__)  \
  __CHEVRONC_COMPARISON(parameters, >=, !(a < b), __VA_ARGS__)

// A container compares as the sequence of its elements.
#define __CHEVRONC_SEQUENCE_COMPARISONS(parameters, ...)                                                \
  __CHEVRONC_COMPARISONS(parameters, a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin()), \
                         std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end()), __VA_ARGS__)
