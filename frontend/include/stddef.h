// glibc's headers ask for single definitions by defining `__need_NAME` first, so this file has no guard of its own.
#if !defined(__need_size_t) && !defined(__need_ptrdiff_t) && !defined(__need_wchar_t) && !defined(__need_wint_t) && \
    !defined(__need_NULL)
#define __need_size_t
#define __need_ptrdiff_t
#define __need_wchar_t
#define __need_NULL

#ifndef __CHEVRONC_STDDEF_H
#define __CHEVRONC_STDDEF_H

#define offsetof(type, member) __builtin_offsetof(type, member)

typedef struct {
  long long __widest_integer;
  long double __widest_float;
} max_align_t;

#ifdef __cplusplus
namespace std {
typedef decltype(nullptr) nullptr_t;
}
using std::nullptr_t;
#endif
#endif
#endif

#if defined(__need_size_t) && !defined(_SIZE_T)
#define _SIZE_T
typedef __SIZE_TYPE__ size_t;
#endif

#if defined(__need_ptrdiff_t) && !defined(_PTRDIFF_T)
#define _PTRDIFF_T
typedef __PTRDIFF_TYPE__ ptrdiff_t;
#endif

#if defined(__need_wchar_t) && !defined(_WCHAR_T) && !defined(__cplusplus)
#define _WCHAR_T
typedef __WCHAR_TYPE__ wchar_t;
#endif

#if defined(__need_wint_t) && !defined(_WINT_T)
#define _WINT_T
typedef __WINT_TYPE__ wint_t;
#endif

#ifdef __need_NULL
#undef NULL
#ifdef __cplusplus
#define NULL __null
#else
#define NULL ((void *)0)
#endif
#endif

#undef __need_size_t
#undef __need_ptrdiff_t
#undef __need_wchar_t
#undef __need_wint_t
#undef __need_NULL
