// A constant expression may allocate, if it frees all that it allocates.
// FLAGS: -std=c++20
#include "../test.h"

struct Node {
  int value;
  Node *next;
  constexpr ~Node() { delete next; }
};

constexpr int sum_of_list(int count) {
  Node *head = nullptr;
  for (int value = 1; value <= count; value++) head = new Node{value, head};
  int sum = 0;
  for (Node *node = head; node; node = node->next) sum += node->value;
  delete head;
  return sum;
}

constexpr int last_square(int count) {
  int *squares = new int[count]();
  for (int index = 1; index < count; index++) squares[index] = squares[index - 1] + 2 * index - 1;
  int last = squares[count - 1];
  delete[] squares;
  return last;
}

static_assert(sum_of_list(4) == 10 && last_square(5) == 16);

int main() { printf("%d %d\n", sum_of_list(5), last_square(6)); }
