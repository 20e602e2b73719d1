// Objects are destroyed once and in order, whichever way control leaves their scope or expression.
extern "C" int printf(const char *format, ...);

struct Noisy {
  int id;
  Noisy(int id = 0) : id(id) { printf("+%d ", id); }
  Noisy(const Noisy &other) : id(other.id + 100) { printf("+%d ", id); }
  ~Noisy() { printf("-%d ", id); }
  explicit operator bool() const { return id % 10 != 0; }
};

int id_of(const Noisy &noisy) { return noisy.id; }
int by_value(Noisy noisy) { return noisy.id; }

void conditionals(bool which) {
  printf("=%d ", id_of(1) + (which ? id_of(2) : which || id_of(3) ? id_of(4) : 0));
  if (which && id_of(5)) printf("then ");
  const Noisy &extended = which ? Noisy(id_of(6)) : Noisy(7);
  const int &part = Noisy(8).id;
  printf("=%d ", extended.id + part);
}

int jumps(int way) {
  Noisy outer(1);
  for (int round = 0; round < 2; round++) {
    Noisy inner(2);
    if (way == 0) continue;
    if (way == 1) break;
    if (way == 2) goto out;
    switch (Noisy tested(3); way) {
    case 3: {
      Noisy local(4);
      return by_value(local);
    }
    default:
      Noisy last(5);
    }
  }
out:
  return id_of(6);
}

void conditions() {
  int next = 8;
  while (Noisy each{next++})
    if (each.id == 8) continue;
  for (next = 1; Noisy each{next}; next = each.id + 1)
    if (next == 2) break;
  do printf("round ");
  while (id_of(next--) > 1);
}

Noisy named(int id) {
  Noisy other(id + 1), result(id);
  if (id > 5) return result;
  result.id += other.id;
  return result;
}

struct Parts : Noisy {
  Noisy first{2}, grid[2][2]{{3, 4}, {5}};
  Parts() : Noisy(1) {}
  ~Parts() {
    if (id) return;
    printf("unreached ");
  }
};

struct alignas(16) Wide : Noisy {};

Noisy at_exit[2] = {31, 32};

int main() {
  for (int which = 0; which < 2; which++) conditionals(which), printf("\n");
  for (int way = 0; way < 5; way++) printf("=%d\n", jumps(way));
  conditions();
  printf("\n");
  named(3);
  Parts();
  printf("\n");
  int length = 2;
  delete[] new Noisy[length][2]{{1, 2}};
  delete[] new Wide[length];
  delete[] new Noisy[0];
  static Noisy last(33);
}
