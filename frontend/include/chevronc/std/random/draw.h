// Uniform numbers from an engine's bits. The standard leaves the method open, and these consume the engine as
// libstdc++ does.
#pragma once

#include <cstdint>
#include <limits>

namespace std {
inline namespace __chevronc {

// The upper half of a 128-bit product.
constexpr uint64_t __high_product(uint64_t a, uint64_t b) {
  const uint64_t a_low = uint32_t(a), a_high = a >> 32, b_low = uint32_t(b), b_high = b >> 32;
  const uint64_t middle = a_high * b_low + (a_low * b_low >> 32);
  return a_high * b_high + (middle >> 32) + ((a_low * b_high + uint32_t(middle)) >> 32);
}

// Lemire's method, for an engine that fills a `Word`: the upper half of bits * count, unless the lower half shows
// that it would be biased.
template <class Word, class Engine> uint64_t __draw_by_product(Engine &engine, Word count) {
  Word bits = engine();
  while (Word(bits * count) < count && Word(bits * count) < Word(-count) % count) bits = engine();
  return sizeof(Word) == 8 ? __high_product(bits, count) : uint64_t(bits) * count >> 32;
}

// A number from zero to `greatest`, both included.
template <class Engine> uint64_t __draw_up_to(Engine &engine, uint64_t greatest) {
  constexpr uint64_t least = Engine::min(), span = Engine::max() - least;
  if (greatest == span) return engine() - least;
  if constexpr (span == UINT64_MAX) {
    return std::__draw_by_product<uint64_t>(engine, greatest + 1);
  } else if (greatest > span) {
    for (;;) {
      const uint64_t high = (span + 1) * std::__draw_up_to(engine, greatest / (span + 1));
      const uint64_t number = high + (engine() - least);
      if (high <= number && number <= greatest) return number;
    }
  } else if constexpr (span == UINT32_MAX && least == 0) {
    return std::__draw_by_product<uint32_t>(engine, greatest + 1);
  } else {
    for (const uint64_t share = span / (greatest + 1);;) {
      const uint64_t number = (engine() - least) / share;
      if (number <= greatest) return number;
    }
  }
}

// The whole bits in a number from zero to `span`.
constexpr size_t __whole_bits(uint64_t span) { return span == 0 ? 0 : 1 + __whole_bits((span - 1) / 2); }

template <class Real, size_t Bits, class Engine> Real generate_canonical(Engine &engine) {
  constexpr size_t digits = numeric_limits<Real>::digits, wanted = Bits < digits ? Bits : digits;
  constexpr uint64_t span = Engine::max() - Engine::min();
  Real sum = 0, scale = 1;
  size_t drawn = 0;
  do {
    sum += Real(engine() - Engine::min()) * scale;
    scale *= double(span) + 1;
  } while ((drawn += __whole_bits(span)) < wanted);
  // Rounding can reach one, which is excluded.
  return sum < scale ? sum / scale : 1 - numeric_limits<Real>::epsilon() / 2;
}

template <class Real, class Engine> Real __draw_fraction(Engine &engine) {
  return std::generate_canonical<Real, numeric_limits<Real>::digits>(engine);
}

}
}
