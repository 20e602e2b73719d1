// Seeded engines, distributions and shuffles.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>

using namespace std;

template <class Engine, class Distribution> void draw(Engine &engine, Distribution distribution) {
  double sum = 0;
  for (int i = 0; i < 301; i++) sum += distribution(engine);
  printf("%.17g ", sum);
}

template <class Engine> void exercise() {
  seed_seq sequence{1, 2, 3};
  Engine unseeded, sequenced(sequence), engine(2024);
  unseeded.discard(9999);
  printf("%lu %lu %lu\n", unseeded(), sequenced(), Engine(0)());

  draw(engine, uniform_int_distribution<>(-5, 5));
  draw(engine, uniform_int_distribution<>());
  draw(engine, uniform_int_distribution<unsigned>());
  draw(engine, uniform_int_distribution<long>(-3000000000000000000, 4000000000000000000));
  draw(engine, uniform_int_distribution<unsigned long>());
  draw(engine, uniform_real_distribution<float>(-1, 3));
  draw(engine, uniform_real_distribution<>());
  draw(engine, normal_distribution<float>(1, 2));
  draw(engine, normal_distribution<>());
  draw(engine, lognormal_distribution<>(0.5, 0.25));
  draw(engine, exponential_distribution<>(3));
  draw(engine, bernoulli_distribution(0.3));
  draw(engine, discrete_distribution<>{1, 0, 5, 2});

  for (int size : {1, 6, 7, 70000}) {
    vector<int> order(size);
    iota(order.begin(), order.end(), 0);
    shuffle(order.begin(), order.end(), engine);
    printf("%u ", accumulate(order.begin(), order.end(), 0u, [](unsigned digest, int item) { return digest * 31 + item; }));
  }
  printf("\n");
}

int main() {
  exercise<mt19937>();
  exercise<mt19937_64>();
  exercise<default_random_engine>();
  exercise<minstd_rand>();
  random_device device;
  printf("%d\n", device() != device() || device() != device());
}
