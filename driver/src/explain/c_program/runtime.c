#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

// ---- A model of the runtime: a table from host addresses to device names, and the configuration of one launch.

typedef struct {
  unsigned x, y, z;
} dim3;

static struct {
  const void *key;
  const char *device_name;
  bool is_kernel;
} registry[REGISTRY_SIZE];
static int registered;

static struct {
  dim3 grid, block;
  size_t shared_bytes;
  void *stream;
} pushed;

static void add_entry(const void *key, const char *device_name, bool is_kernel) {
  printf("register %s\n", device_name);
  registry[registered].key = key;
  registry[registered].device_name = device_name;
  registry[registered++].is_kernel = is_kernel;
}

// Returns null if nothing of this kind is registered under the address.
const char *look_up(const void *key, bool is_kernel) {
  for (int i = 0; i < registered; i++) {
    if (registry[i].key == key && registry[i].is_kernel == is_kernel) {
      printf("  look up: found %s\n", registry[i].device_name);
      return registry[i].device_name;
    }
  }
  puts("  look-up fails: nothing is registered under this address");
  return NULL;
}

// The real functions also take the file's image, and further facts about the kernel or variable.
void __hipRegisterFunction(const void *key, const char *device_name) { add_entry(key, device_name, true); }
void __hipRegisterVar(const void *shadow, const char *device_name) { add_entry(shadow, device_name, false); }

int __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, void *stream) {
  puts("  push the configuration");
  pushed.grid = grid;
  pushed.block = block;
  pushed.shared_bytes = shared_bytes;
  pushed.stream = stream;
  return 0;
}

void __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes, void **stream) {
  puts("  the stub pops the configuration");
  *grid = pushed.grid;
  *block = pushed.block;
  *shared_bytes = pushed.shared_bytes;
  *stream = pushed.stream;
}

int hipLaunchKernel(const void *key, dim3 grid, dim3 block, void **arguments, size_t shared_bytes, void *stream) {
  (void)grid, (void)block, (void)arguments, (void)shared_bytes, (void)stream;
  const char *device_name = look_up(key, true);
  if (device_name == NULL) return 1;
  printf("  a device would now run %s\n", device_name);
  return 0;
}

const dim3 one = {1, 1, 1};
