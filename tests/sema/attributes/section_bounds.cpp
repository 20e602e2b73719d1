// A named section has a symbol at each end.
__attribute__((section("numbers"), used)) int first = 1;
__attribute__((section("numbers"), used)) int second = 2;
extern "C" int __start_numbers[], __stop_numbers[];
int main() {
  int sum = 0;
  for (int *number = __start_numbers; number != __stop_numbers; number++) sum += *number;
  return sum != 3;
}
