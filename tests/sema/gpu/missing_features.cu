// A part of CUDA that chevronc lacks is named as such, and only once.
// JUDGE: none
__global__ void child();
__global__ void a() { child<<<1, 1>>>(); }  // error: launches from device code are not supported
void b() { cudaCreateTextureObject(); }  // error: textures and surfaces are not supported
void c() { cudaGraphicsMapResources(); }  // error: graphics interfaces are not supported
void d() { cudaGraphLaunch(); }  // error: graphs are not supported
void e() { cudaCtxResetPersistingL2Cache(); }  // error: cache access policies are not supported
void f() { cudaLaunchCooperativeKernel(); }  // error: cooperative launches are not supported
void g() { cuInit(0); }  // error: the driver API and loaded modules are not supported
void again() { cudaGraphDestroy(); }
