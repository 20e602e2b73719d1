// chevronc's descriptors of device images, and a builder for them. Only chevronc's runtime has these functions.
//
// A collection holds binaries for any number of targets. cuModuleLoadData, hipModuleLoadData and mgpuModuleLoad take
// one in place of an image, and load the first of its binaries that can run.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The bytes "CHEVRONC".
#define CHEVRONC_BINARIES_MAGIC 0x434e4f5256454843ull
#define CHEVRONC_BINARIES_VERSION 1

typedef enum chevroncFormat {
  // Code that is part of the program. It has no bytes, and its entries hold addresses.
  CHEVRONC_FORMAT_LINKED = 0,
  // A cubin, a code object, or an image for the target "cpu".
  CHEVRONC_FORMAT_NATIVE = 1,
  CHEVRONC_FORMAT_SPIRV = 2,
  CHEVRONC_FORMAT_BITCODE = 3,
  CHEVRONC_FORMAT_PTX = 4
} chevroncFormat;

typedef enum chevroncEntryKind {
  CHEVRONC_ENTRY_KERNEL = 0,
  CHEVRONC_ENTRY_VARIABLE = 1,
  // The address is that of the pointer through which device code reaches the variable.
  CHEVRONC_ENTRY_MANAGED_VARIABLE = 2,
  // A second entry of the kernel with this name, which runs several threads at once.
  CHEVRONC_ENTRY_VECTOR_KERNEL = 3,
  // A device function whose address device code takes. It is listed so that a launch through it can be reported.
  CHEVRONC_ENTRY_FUNCTION = 4
} chevroncEntryKind;

typedef enum chevroncPropertyKind { CHEVRONC_PROPERTY_INTEGER = 1, CHEVRONC_PROPERTY_BYTES = 2 } chevroncPropertyKind;

// Each array below is given by its first item and the place after its last. Both may be null if it is empty.

typedef struct chevroncProperty {
  const char *name;
  // A chevroncPropertyKind, which says whether the value is the integer or the bytes.
  uint32_t kind;
  uint32_t integer;
  const unsigned char *bytes, *bytes_end;
} chevroncProperty;

// The facts of a kernel are in the set that bears its name.
typedef struct chevroncPropertySet {
  const char *name;
  const chevroncProperty *properties, *properties_end;
} chevroncPropertySet;

// A kernel or variable that the host may ask for by name.
typedef struct chevroncEntry {
  const void *address;
  const char *name;
  // A variable's, in bytes.
  uint64_t size;
  // A chevroncEntryKind.
  uint32_t kind;
} chevroncEntry;

typedef struct chevroncBinary {
  // As --offload-arch spells it.
  const char *target;
  // A chevroncFormat.
  uint32_t format;
  const unsigned char *bytes, *bytes_end;
  const chevroncEntry *entries, *entries_end;
  const chevroncPropertySet *property_sets, *property_sets_end;
} chevroncBinary;

typedef struct chevroncBinaries {
  uint64_t magic;
  uint32_t version;
  const chevroncBinary *binaries, *binaries_end;
} chevroncBinaries;

typedef enum chevroncResult {
  CHEVRONC_SUCCESS = 0,
  // A null pointer, an unknown format, kind or binary, or bytes that do not suit the format.
  CHEVRONC_ERROR_INVALID_VALUE = 1,
  // The builder has exported its collection, which no longer changes.
  CHEVRONC_ERROR_EXPORTED = 2,
  // The binary already has such an entry, or the set such a property.
  CHEVRONC_ERROR_DUPLICATE = 3
} chevroncResult;

// A builder copies every string and every byte that it is given. One thread at a time may use it.
typedef struct chevroncBuilder chevroncBuilder;

chevroncBuilder *chevroncBuilderCreate(void);
// Frees the exported collection too. Modules that were loaded from it stay valid.
void chevroncBuilderDestroy(chevroncBuilder *builder);

// `binary` may be null. Otherwise it gets the position by which the next three functions name the new binary.
chevroncResult chevroncBuilderAddBinary(chevroncBuilder *builder, const char *target, chevroncFormat format,
                                        const void *bytes, size_t size, size_t *binary);
chevroncResult chevroncBuilderAddEntry(chevroncBuilder *builder, size_t binary, const char *name, const void *address,
                                       uint64_t size, chevroncEntryKind kind);
// These make the set if it is new.
chevroncResult chevroncBuilderAddInteger(chevroncBuilder *builder, size_t binary, const char *set, const char *name,
                                         uint32_t value);
chevroncResult chevroncBuilderAddBytes(chevroncBuilder *builder, size_t binary, const char *set, const char *name,
                                       const void *bytes, size_t size);

// Ends the building. Every call gives the same collection, whose pointers are valid until the builder is destroyed.
const chevroncBinaries *chevroncBuilderExport(chevroncBuilder *builder);

#ifdef __cplusplus
}
#endif
