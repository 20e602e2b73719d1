// C converts between pointers and integers without a cast, with a warning.
// JUDGE: clang
// FLAGS: -Wno-error=int-conversion -Wno-error=incompatible-pointer-types
void convert(int number, float *real) {
  int *from_number = number;  // warning: [-Wint-conversion]
  int *from_real = real;      // warning: [-Wincompatible-pointer-types]
  int *from_void = (void *)real;
}
