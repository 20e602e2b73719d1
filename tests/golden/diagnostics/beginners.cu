// Common first mistakes get a message that says what to write.
// DIAGNOSTICS:
__global__ void fill(int *out) {}
int twice(auto number) { return 2 * number; }

void start(int *out, int length) {
  fill<<1, 32>>(out);
  std::vector<int> values;
  cout << length;
  int counts[length] = {1};
}
