// What C++ has before any header is included: the allocation functions, and what `throw(T)` calls.
#pragma once

void *operator new(__SIZE_TYPE__ size);
void *operator new[](__SIZE_TYPE__ size);
void operator delete(void *pointer) noexcept;
void operator delete[](void *pointer) noexcept;

// For over-aligned types. The system's plain `operator delete` frees this memory too.
namespace std {
enum class align_val_t : __SIZE_TYPE__;
}
void *operator new(__SIZE_TYPE__ size, std::align_val_t alignment);
void *operator new[](__SIZE_TYPE__ size, std::align_val_t alignment);
void operator delete(void *pointer, std::align_val_t alignment) noexcept;
void operator delete[](void *pointer, std::align_val_t alignment) noexcept;

__attribute__((noreturn)) void __chevronc_unexpected() __asm__("_ZSt10unexpectedv");
__attribute__((noreturn)) void __chevronc_terminate() __asm__("_ZSt9terminatev");

#if defined(__CUDA__) || defined(__HIP__)
extern "C" __attribute__((device)) void *__chevronc_device_malloc(__SIZE_TYPE__ size) __asm__("malloc");
extern "C" __attribute__((device)) void __chevronc_device_free(void *pointer) __asm__("free");

__attribute__((device)) inline void *operator new(__SIZE_TYPE__ size) { return __chevronc_device_malloc(size); }
__attribute__((device)) inline void *operator new[](__SIZE_TYPE__ size) { return __chevronc_device_malloc(size); }
__attribute__((device)) inline void operator delete(void *pointer) noexcept { __chevronc_device_free(pointer); }
__attribute__((device)) inline void operator delete[](void *pointer) noexcept { __chevronc_device_free(pointer); }
#endif
