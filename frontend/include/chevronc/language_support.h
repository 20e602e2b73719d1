// What C++ has before any header is included: the allocation functions and the compiler's type traits.
#pragma once

void *operator new(__SIZE_TYPE__ size);
void *operator new[](__SIZE_TYPE__ size);
void operator delete(void *pointer) noexcept;
void operator delete[](void *pointer) noexcept;

// For over-aligned types. The system's plain `operator delete` frees this memory too.
namespace std {
enum class align_val_t : __SIZE_TYPE__ {};
}
void *operator new(__SIZE_TYPE__ size, std::align_val_t alignment);
void *operator new[](__SIZE_TYPE__ size, std::align_val_t alignment);
void operator delete(void *pointer, std::align_val_t alignment) noexcept;
void operator delete[](void *pointer, std::align_val_t alignment) noexcept;

#if defined(__CUDA__) || defined(__HIP__)
extern "C" __attribute__((device)) void *__chevronc_device_malloc(__SIZE_TYPE__ size) __asm__("malloc");
extern "C" __attribute__((device)) void __chevronc_device_free(void *pointer) __asm__("free");

__attribute__((device)) inline void *operator new(__SIZE_TYPE__ size) { return __chevronc_device_malloc(size); }
__attribute__((device)) inline void *operator new[](__SIZE_TYPE__ size) { return __chevronc_device_malloc(size); }
__attribute__((device)) inline void operator delete(void *pointer) noexcept { __chevronc_device_free(pointer); }
__attribute__((device)) inline void operator delete[](void *pointer) noexcept { __chevronc_device_free(pointer); }
#endif

// Each trait is a variable template whose value the compiler knows by its name, so it can be dependent as any other
// template can. Compilers that have these keywords keep their own.
#if !__has_builtin(__is_class)
#define __is_class(...) __chevronc_trait_is_class<__VA_ARGS__>
#define __is_union(...) __chevronc_trait_is_union<__VA_ARGS__>
#define __is_enum(...) __chevronc_trait_is_enum<__VA_ARGS__>
#define __is_base_of(...) __chevronc_trait_is_base_of<__VA_ARGS__>
#define __is_empty(...) __chevronc_trait_is_empty<__VA_ARGS__>
#define __is_polymorphic(...) __chevronc_trait_is_polymorphic<__VA_ARGS__>
#define __is_abstract(...) __chevronc_trait_is_abstract<__VA_ARGS__>
#define __is_aggregate(...) __chevronc_trait_is_aggregate<__VA_ARGS__>
#define __is_trivial(...) __chevronc_trait_is_trivial<__VA_ARGS__>
#define __is_trivially_copyable(...) __chevronc_trait_is_trivially_copyable<__VA_ARGS__>
#define __is_trivially_destructible(...) __chevronc_trait_is_trivially_destructible<__VA_ARGS__>
#define __is_standard_layout(...) __chevronc_trait_is_standard_layout<__VA_ARGS__>
#define __underlying_type(...) decltype(__chevronc_trait_underlying_type<__VA_ARGS__>)

template <class T> extern const bool __chevronc_trait_is_class;
template <class T> extern const bool __chevronc_trait_is_union;
template <class T> extern const bool __chevronc_trait_is_enum;
template <class Base, class Derived> extern const bool __chevronc_trait_is_base_of;
template <class T> extern const bool __chevronc_trait_is_empty;
template <class T> extern const bool __chevronc_trait_is_polymorphic;
template <class T> extern const bool __chevronc_trait_is_abstract;
template <class T> extern const bool __chevronc_trait_is_aggregate;
template <class T> extern const bool __chevronc_trait_is_trivial;
template <class T> extern const bool __chevronc_trait_is_trivially_copyable;
template <class T> extern const bool __chevronc_trait_is_trivially_destructible;
template <class T> extern const bool __chevronc_trait_is_standard_layout;
template <class Enum> extern const Enum __chevronc_trait_underlying_type;
#endif
