// Jumps that do not follow the nesting of the source.
int printf(const char *format, ...);

static int duff(int count) {
  int sum = 0, rounds = (count + 3) / 4;
  switch (count % 4) {
  case 0:
    do {
      sum += 1000;
    case 3:
      sum += 100;
    case 2:
      sum += 10;
    case 1:
      sum += 1;
    } while (--rounds > 0);
  }
  return sum;
}

static int classify(int value) {
  switch (value) {
    int shared;
  case 1:
  case 2:
    shared = 10;
    value += shared;
  default:
    value *= 2;
    break;
  case 5 ... 7:
    shared = 3;
    return shared;
  case -1:
    if (0) {
    case -2:
      return -20;
    }
    return -10;
  }
  return value;
}

static int search(int limit) {
  int steps = 0;
  goto inside;
  for (;;) {
    for (int j = 0; j < 3; j++) {
      if (j == 1) continue;
      if (steps > limit) goto done;
      steps++;
    }
  inside:
    steps += 2;
  }
done:
  return steps;
}

// Without the stack being restored, this needs gigabytes.
static long arrays(int length) {
  long sum = 0;
  for (int round = 0; round < 20000; round++) {
    int table[length][length + 1];
    table[length - 1][length] = round;
    if (round % 2) continue;
    sum += table[length - 1][length] + sizeof table[0];
  }
  return sum;
}

// C lets a function end without its value if nobody asks for it.
#pragma GCC diagnostic ignored "-Wreturn-type"
static int no_result(int *flag) {
  if (!flag) return 0;
  *flag = 1;
}

static int noisy(int value) { return printf("[%d]", value), value; }

int main(void) {
  for (int count = 1; count < 7; count++) printf("%d ", duff(count));
  for (int value = -2; value < 9; value++) printf("%d ", classify(value));
  printf("%d %ld\n", search(9), arrays(200));

  int flag = 0;
  no_result(&flag);
  printf("%d\n", noisy(0) && noisy(1) || noisy(2) ? noisy(3) : noisy(4));
  printf("%d\n", ({ int twice = flag * 2; twice + 1; }));
}
