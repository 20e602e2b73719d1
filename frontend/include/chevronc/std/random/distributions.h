// The distributions. The order of draws and of arithmetic decides the results, so it is libstdc++'s.
#pragma once

#include <chevronc/std/algorithm/sorted.h>
#include <chevronc/std/random/draw.h>
#include <cmath>
#include <numeric>
#include <vector>

namespace std {
inline namespace __chevronc {

template <class T = int> class uniform_int_distribution {
  static_assert(is_integral_v<T>, "uniform_int_distribution needs an integer type");
  T low_, high_;

public:
  using result_type = T;

  uniform_int_distribution() : uniform_int_distribution(0) {}
  explicit uniform_int_distribution(T low, T high = numeric_limits<T>::max()) : low_(low), high_(high) {}

  T a() const { return low_; }
  T b() const { return high_; }
  T min() const { return low_; }
  T max() const { return high_; }
  void reset() {}
  template <class Engine> T operator()(Engine &engine) const {
    return T(low_ + std::__draw_up_to(engine, uint64_t(high_) - uint64_t(low_)));
  }
};

template <class Real = double> class uniform_real_distribution {
  static_assert(is_floating_point_v<Real>, "uniform_real_distribution needs a floating-point type");
  Real low_, high_;

public:
  using result_type = Real;

  uniform_real_distribution() : uniform_real_distribution(0) {}
  explicit uniform_real_distribution(Real low, Real high = 1) : low_(low), high_(high) {}

  Real a() const { return low_; }
  Real b() const { return high_; }
  Real min() const { return low_; }
  Real max() const { return high_; }
  void reset() {}
  template <class Engine> Real operator()(Engine &engine) const {
    return std::__draw_fraction<Real>(engine) * (high_ - low_) + low_;
  }
};

class bernoulli_distribution {
  double chance_;

public:
  using result_type = bool;

  bernoulli_distribution() : chance_(0.5) {}
  explicit bernoulli_distribution(double chance) : chance_(chance) {}

  double p() const { return chance_; }
  void reset() {}
  template <class Engine> bool operator()(Engine &engine) const {
    return std::__draw_fraction<double>(engine) < chance_;
  }
};

template <class Real = double> class normal_distribution {
  Real mean_, deviation_;
  Real spare_ = 0;
  bool has_spare_ = false;

  // Marsaglia's polar method, which makes two numbers at a time.
  template <class Engine> Real standard(Engine &engine) {
    if (std::exchange(has_spare_, !has_spare_)) return spare_;
    Real x, y, squared;
    do {
      x = 2 * std::__draw_fraction<Real>(engine) - 1;
      y = 2 * std::__draw_fraction<Real>(engine) - 1;
      squared = x * x + y * y;
    } while (squared > 1 || squared == 0);
    const Real scale = std::sqrt(-2 * std::log(squared) / squared);
    spare_ = x * scale;
    return y * scale;
  }

public:
  using result_type = Real;

  normal_distribution() : normal_distribution(0) {}
  explicit normal_distribution(Real mean, Real deviation = 1) : mean_(mean), deviation_(deviation) {}

  Real mean() const { return mean_; }
  Real stddev() const { return deviation_; }
  void reset() { has_spare_ = false; }
  template <class Engine> Real operator()(Engine &engine) { return standard(engine) * deviation_ + mean_; }
};

template <class Real = double> class lognormal_distribution {
  normal_distribution<Real> logarithm_;

public:
  using result_type = Real;

  lognormal_distribution() {}
  explicit lognormal_distribution(Real mean, Real deviation = 1) : logarithm_(mean, deviation) {}

  Real m() const { return logarithm_.mean(); }
  Real s() const { return logarithm_.stddev(); }
  void reset() { logarithm_.reset(); }
  template <class Engine> Real operator()(Engine &engine) { return std::exp(logarithm_(engine)); }
};

template <class Real = double> class exponential_distribution {
  Real rate_;

public:
  using result_type = Real;

  exponential_distribution() : rate_(1) {}
  explicit exponential_distribution(Real rate) : rate_(rate) {}

  Real lambda() const { return rate_; }
  void reset() {}
  template <class Engine> Real operator()(Engine &engine) const {
    return -std::log(1 - std::__draw_fraction<Real>(engine)) / rate_;
  }
};

template <class T = int> class discrete_distribution {
  vector<double> cumulative_;

public:
  using result_type = T;

  discrete_distribution() {}
  template <class It> discrete_distribution(It first, It last) : cumulative_(first, last) {
    const double total = std::accumulate(cumulative_.begin(), cumulative_.end(), 0.0);
    double so_far = 0;
    for (double &weight : cumulative_) weight = so_far += weight / total;
  }
  discrete_distribution(initializer_list<double> weights) : discrete_distribution(weights.begin(), weights.end()) {}

  void reset() {}
  template <class Engine> T operator()(Engine &engine) const {
    if (cumulative_.size() < 2) return 0;
    const double fraction = std::__draw_fraction<double>(engine);
    return std::lower_bound(cumulative_.begin(), cumulative_.end() - 1, fraction) - cumulative_.begin();
  }
};

}
}
