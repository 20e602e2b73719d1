// A lambda that captures nothing cannot learn an outer array's length.
// JUDGE: none
unsigned long size(int n) {
  typedef int Row[n];
  return [] { return sizeof(Row); }();  // error: the length of this variable-length array is not available here
}
