// With -cc1, device code may write to __constant__ memory, as it may with clang.
// JUDGE: none
// FLAGS: -cc1 -fcuda-is-device
__attribute__((constant)) int limit;

__attribute__((global)) void raise() { limit = 1; }  // warning: [-Wconstant-write]
