// Prints what a compiler has decided about a type's layout.

#include <stddef.h>
#include <stdio.h>
#include <string.h>

#define SHOW(type) printf("%s: size %zu, alignment %zu\n", #type, sizeof(type), __alignof__(type))
#define SHOW_FIELD(type, field) printf("  %s at %zu\n", #field, offsetof(type, field))

// A bit-field has no offset to ask for, so this sets all its bits and looks for them.
#define SHOW_BITS(type, field)                                                                                         \
  do {                                                                                                                 \
    type object;                                                                                                       \
    memset(&object, 0, sizeof object);                                                                                 \
    object.field = -1;                                                                                                 \
    show_bytes(#field, (const unsigned char *)&object, sizeof object);                                                 \
  } while (0)

static void show_bytes(const char *name, const unsigned char *bytes, size_t size) {
  printf("  %s in", name);
  for (size_t index = 0; index < size; index++)
    printf(" %02x", bytes[index]);
  printf("\n");
}
