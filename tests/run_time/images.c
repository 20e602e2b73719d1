// Builds a collection around the module of `kernels` in the file that its argument names, and runs it through mgpu.
#include <chevronc/images.h>
#include <chevronc/mgpu.h>
#include <string.h>

#include "expect.h"

static char image[1 << 20];

int main(int count, char **arguments) {
  size_t size = fread(image, 1, sizeof image, fopen(arguments[1], "r")), gpu, cpu;
  chevroncBuilder *builder = chevroncBuilderCreate();
  OK(chevroncBuilderAddBinary(builder, "sm_90", CHEVRONC_FORMAT_PTX, ".version 8.5", 12, &gpu));
  OK(chevroncBuilderAddBinary(builder, "cpu", CHEVRONC_FORMAT_NATIVE, image, size, &cpu));
  memset(image, 0, size);
  OK(chevroncBuilderAddEntry(builder, gpu, "sum", NULL, 0, CHEVRONC_ENTRY_KERNEL));
  OK(chevroncBuilderAddEntry(builder, gpu, "weights", image, 16, CHEVRONC_ENTRY_VARIABLE));
  OK(chevroncBuilderAddInteger(builder, gpu, "sum", "max_threads", 128));
  OK(chevroncBuilderAddBytes(builder, gpu, "sum", "note", "a\0b", 3));
  EXPECT(chevroncBuilderAddInteger(builder, gpu, "sum", "note", 0), CHEVRONC_ERROR_DUPLICATE);
  EXPECT(chevroncBuilderAddInteger(builder, 2, "sum", "other", 0), CHEVRONC_ERROR_INVALID_VALUE);
  EXPECT(chevroncBuilderAddBinary(builder, "cpu", CHEVRONC_FORMAT_NATIVE, NULL, 4, NULL), CHEVRONC_ERROR_INVALID_VALUE);

  const chevroncBinaries *all = chevroncBuilderExport(builder);
  EXPECT(chevroncBuilderAddBinary(builder, "cpu", CHEVRONC_FORMAT_LINKED, NULL, 0, NULL), CHEVRONC_ERROR_EXPORTED);
  EXPECT(chevroncBuilderAddEntry(builder, gpu, "late", NULL, 0, CHEVRONC_ENTRY_KERNEL), CHEVRONC_ERROR_EXPORTED);
  EXPECT(chevroncBuilderAddInteger(builder, gpu, "sum", "late", 0), CHEVRONC_ERROR_EXPORTED);
  EXPECT(chevroncBuilderAddBytes(builder, gpu, "sum", "late", "", 1), CHEVRONC_ERROR_EXPORTED);
  TRUE(chevroncBuilderExport(builder) == all);

  // Every field of the header's structs is where the runtime put it.
  TRUE(all->magic == CHEVRONC_BINARIES_MAGIC && all->version == CHEVRONC_BINARIES_VERSION);
  EXPECT(all->binaries_end - all->binaries, 2);
  EXPECT(all->binaries[cpu].bytes_end - all->binaries[cpu].bytes, size);
  const chevroncBinary *binary = &all->binaries[gpu];
  TRUE(!strcmp(binary->target, "sm_90") && binary->format == CHEVRONC_FORMAT_PTX);
  const chevroncEntry *entry = binary->entries_end - 1;
  TRUE(entry == binary->entries + 1 && entry->address == image && !strcmp(entry->name, "weights"));
  TRUE(entry->size == 16 && entry->kind == CHEVRONC_ENTRY_VARIABLE);
  const chevroncPropertySet *set = binary->property_sets_end - 1;
  TRUE(set == binary->property_sets && !strcmp(set->name, "sum") && set->properties_end - set->properties == 2);
  const chevroncProperty *bound = set->properties, *note = bound + 1;
  TRUE(!strcmp(bound->name, "max_threads") && bound->kind == CHEVRONC_PROPERTY_INTEGER && bound->integer == 128);
  TRUE(note->kind == CHEVRONC_PROPERTY_BYTES && note->bytes_end - note->bytes == 3 && note->bytes[2] == 'b');

  mgpuModule module = mgpuModuleLoad(all, sizeof *all);
  chevroncBuilderDestroy(builder);
  mgpuStream stream = mgpuStreamCreate();
  mgpuLaunchKernel(mgpuModuleGetFunction(module, "sum"), 1, 1, 1, 64, 1, 1, 256, stream, NULL, NULL, 0);
  mgpuStreamSynchronize(stream);
  mgpuStreamDestroy(stream);
  TRUE(!mgpuModuleGetFunction(module, "absent"));
  mgpuModuleUnload(module);
  return failures;
}
