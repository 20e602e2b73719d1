// Hands MLIR's interface images that it must refuse. Each refusal is a null handle and a line on standard error.
#include <stddef.h>
#include <stdio.h>

void *mgpuModuleLoad(void *data, size_t size);
void *mgpuModuleLoadJIT(void *data, int level, size_t size);

// The bytes after the file's are zero.
static char spirv[1 << 16], amdgpu[1 << 16], ptx[1 << 16];

static size_t read_file(const char *name, char *bytes) { return fread(bytes, 1, sizeof spirv, fopen(name, "rb")); }

static void show(const char *what, void *module) { printf("%s: %s\n", what, module ? "loaded" : "refused"); }

int main(void) {
  size_t spirv_size = read_file("spirv64", spirv), amdgpu_size = read_file("gfx90a", amdgpu);
  size_t ptx_size = read_file("sm_90", ptx);

  show("no size", mgpuModuleLoad(amdgpu, 0));
  show("no size to compile", mgpuModuleLoadJIT(spirv, 2, 0));
  show("no terminator", mgpuModuleLoadJIT(ptx, 2, ptx_size));
  show("ragged", mgpuModuleLoadJIT(spirv, 2, spirv_size + 2));
  show("terminator not counted", mgpuModuleLoadJIT(spirv, 2, spirv_size));
  show("code object to compile", mgpuModuleLoadJIT(amdgpu, 2, amdgpu_size + 1));
  show("code object", mgpuModuleLoad(amdgpu, amdgpu_size));
  show("PTX", mgpuModuleLoadJIT(ptx, 2, ptx_size + 1));
}
