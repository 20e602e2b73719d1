/* Jumps of every kind, into and out of scopes. */
#include <stdio.h>

static int duff(int count) {
  int copied = 0, trips = (count + 3) / 4;
  switch (count % 4) {
  case 0:
    do {
      copied += 1000;
    case 3:
      copied += 100;
    case 2:
      copied += 10;
    case 1:
      copied += 1;
    } while (--trips > 0);
  }
  return copied;
}

static int band(long long x) {
  switch (x) {
  case -5000000000LL ... -1:
    return 1;
  default:
    return 2;
  case 1 ... 9:
  case 100:
    x *= 2;
  case 20 ... 30:
    return (int)x;
  }
}

static int into_a_loop(int skip) {
  int i = 2, sum = 0;
  if (skip)
    goto inside;
  for (i = 0; i < 5; i++) {
    int square;
    sum += 100;
  inside:
    square = i * i;
    if (square == 9)
      continue;
    sum += square;
  }
  return sum;
}

/* Each way out of the loop's body must give its array back, or the stack overflows. */
static long leave_arrays(int trips, int length) {
  long sum = 0;
  int trip = 0;
again:
  while (++trip < trips) {
    long outer[length];
    outer[length - 1] = trip;
    for (;;) {
      char inner[length];
      inner[0] = trip % 4;
      sum += outer[length - 1];
      if (inner[0] == 0)
        goto again;
      if (trip == trips - 2)
        return sum;
      break;
    }
    if (trip % 4 == 1)
      continue;
    sum++;
  }
  return -1;
}

int main(void) {
  for (int count = 1; count < 7; count++)
    printf("%d ", duff(count));
  printf("\n%d %d %d %d %d %d\n", band(-4000000000LL), band(0), band(9), band(100), band(25), band(31));
  printf("%d %d\n", into_a_loop(0), into_a_loop(1));
  printf("%ld\n", leave_arrays(40000, 1000));
}
