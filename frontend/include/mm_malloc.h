// Aligned memory, as the SSE headers offer it.
#pragma once

#include <stdlib.h>

static __inline__ void *_mm_malloc(size_t __size, size_t __alignment) {
  // A strict C mode hides it in <stdlib.h>.
  extern int __chevronc_memalign(void **, size_t, size_t) __asm__("posix_memalign");
  void *__memory;
  if (__alignment < sizeof(void *)) __alignment = sizeof(void *);
  return __chevronc_memalign(&__memory, __alignment, __size) == 0 ? __memory : NULL;
}

static __inline__ void _mm_free(void *__memory) { free(__memory); }
