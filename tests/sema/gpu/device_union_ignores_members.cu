// A union never destroys its members, so one with an empty destructor may live on the device.
struct Handle {
  int id;
  __device__ ~Handle() { id = 0; }
};
union Slot {
  Handle handle;
  __device__ Slot() {}
  __device__ ~Slot() {}
};
__device__ Slot slot;
__device__ Handle bare;  // error: cannot have a destructor that does anything
