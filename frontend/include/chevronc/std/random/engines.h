// The sources of random bits, as the standard defines them.
#pragma once

#include <cstdint>
#include <cstdio>
#include <vector>

// What follows from `seed` and `operator()`.
#define __CHEVRONC_ENGINE(name)                                \
  using result_type = Word;                                    \
  name() { seed(); }                                           \
  explicit name(Word value) { seed(value); }                   \
  explicit name(seed_seq &sequence) { seed(sequence); }        \
  void discard(unsigned long long count) {                     \
    for (; count > 0; count--) (*this)();                      \
  }

namespace std {
inline namespace __chevronc {

class seed_seq {
  vector<uint32_t> seeds_;

public:
  using result_type = uint32_t;

  seed_seq() {}
  template <class T> seed_seq(initializer_list<T> seeds) : seeds_(seeds.begin(), seeds.end()) {}
  template <class It> seed_seq(It first, It last) : seeds_(first, last) {}

  size_t size() const { return seeds_.size(); }

  // The short names are the standard's, in [rand.util.seedseq].
  template <class It> void generate(It first, It last) const {
    const size_t n = last - first, s = size();
    if (n == 0) return;
    const size_t t = n >= 623 ? 11 : n >= 68 ? 7 : n >= 39 ? 5 : n >= 7 ? 3 : (n - 1) / 2;
    const size_t p = (n - t) / 2, q = p + t, m = std::max(s + 1, n);
    vector<uint32_t> words(n, 0x8b8b8b8b);
    auto word = [&](size_t k) -> uint32_t & { return words[k % n]; };
    auto mix = [](uint32_t x) { return x ^ (x >> 27); };
    for (size_t k = 0; k < m; k++) {
      const uint32_t r1 = 1664525 * mix(word(k) ^ word(k + p) ^ word(k + n - 1));
      const uint32_t r2 = r1 + (k == 0 ? s : k <= s ? k % n + seeds_[k - 1] : k % n);
      word(k + p) += r1, word(k + q) += r2, word(k) = r2;
    }
    for (size_t k = m; k < m + n; k++) {
      const uint32_t r3 = 1566083941 * mix(word(k) + word(k + p) + word(k - 1)), r4 = r3 - k % n;
      word(k + p) ^= r3, word(k + q) ^= r4, word(k) = r4;
    }
    std::copy(words.begin(), words.end(), first);
  }
};

template <class Word, Word Multiplier, Word Increment, Word Modulus> class linear_congruential_engine {
  static_assert(Modulus != 0 && Modulus <= uint64_t(1) << 32, "the modulus must be from 1 to 2^32");
  Word state_;

public:
  static constexpr Word multiplier = Multiplier, increment = Increment, modulus = Modulus, default_seed = 1;
  static constexpr Word min() { return Increment == 0; }
  static constexpr Word max() { return Modulus - 1; }

  void seed(Word value = default_seed) { state_ = value % Modulus == 0 ? min() : value % Modulus; }
  void seed(seed_seq &sequence) {
    uint32_t words[4];
    sequence.generate(words, words + 4);
    seed(words[3]);
  }
  Word operator()() { return state_ = (uint64_t(Multiplier) * state_ + Increment) % Modulus; }

  __CHEVRONC_ENGINE(linear_congruential_engine)
};

// The parameters have the standard's names, in [rand.eng.mers].
template <class Word, size_t w, size_t n, size_t m, size_t r, Word a, size_t u, Word d, size_t s, Word b, size_t t,
          Word c, size_t l, Word f>
class mersenne_twister_engine {
  Word state_[n];
  size_t next_;

public:
  static constexpr size_t word_size = w, state_size = n;
  static constexpr Word default_seed = 5489;
  static constexpr Word min() { return 0; }
  static constexpr Word max() { return ~Word(0) >> (8 * sizeof(Word) - w); }

  void seed(Word value = default_seed) {
    state_[0] = value & max();
    for (size_t i = 1; i < n; i++) state_[i] = (f * (state_[i - 1] ^ (state_[i - 1] >> (w - 2))) + i) & max();
    next_ = 0;
  }
  void seed(seed_seq &sequence) {
    constexpr size_t parts = (w + 31) / 32;
    uint32_t words[n * parts];
    sequence.generate(words, words + n * parts);
    for (size_t i = 0; i < n; i++) {
      state_[i] = (words[i * parts] | (parts == 2 ? uint64_t(words[i * parts + 1]) << 32 : 0)) & max();
    }
    next_ = 0;
  }

  Word operator()() {
    constexpr Word low_bits = (Word(1) << r) - 1;
    const size_t i = std::exchange(next_, (next_ + 1) % n);
    const Word y = (state_[i] & ~low_bits) | (state_[next_] & low_bits);
    Word z = state_[i] = state_[(i + m) % n] ^ (y >> 1) ^ (y & 1 ? a : 0);
    z ^= (z >> u) & d;
    z ^= (z << s) & b;
    z ^= (z << t) & c;
    return z ^ (z >> l);
  }

  __CHEVRONC_ENGINE(mersenne_twister_engine)
};

using minstd_rand0 = linear_congruential_engine<uint_fast32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<uint_fast32_t, 48271, 0, 2147483647>;
using default_random_engine = minstd_rand0;
using mt19937 = mersenne_twister_engine<uint_fast32_t, 32, 624, 397, 31, 0x9908b0df, 11, 0xffffffff, 7, 0x9d2c5680, 15,
                                        0xefc60000, 18, 1812433253>;
using mt19937_64 = mersenne_twister_engine<uint_fast64_t, 64, 312, 156, 31, 0xb5026f5aa96619e9, 29, 0x5555555555555555,
                                           17, 0x71d67fffeda60000, 37, 0xfff7eee000000000, 43, 6364136223846793005>;

class random_device {
  FILE *source_;

public:
  using result_type = unsigned int;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~0u; }

  random_device() : source_(fopen("/dev/urandom", "r")) {
    if (!source_) throw runtime_error("random_device: cannot open /dev/urandom");
  }
  random_device(const random_device &) = delete;
  ~random_device() { fclose(source_); }

  double entropy() const { return 32; }
  result_type operator()() {
    result_type bits;
    if (fread(&bits, sizeof bits, 1, source_) != 1) throw runtime_error("random_device: cannot read /dev/urandom");
    return bits;
  }
};

}
}

#undef __CHEVRONC_ENGINE
