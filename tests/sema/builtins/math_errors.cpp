// A call that would set errno is no constant.
constexpr double root = __builtin_sqrt(-1.0);        // error: must be initialized by a constant expression
constexpr double pole = __builtin_log(0.0);          // error: must be initialized by a constant expression
constexpr float huge = __builtin_expf(100.0f);       // error: must be initialized by a constant expression
constexpr double vast = __builtin_pow(2.0, 1e300);   // error: must be initialized by a constant expression
constexpr double angle = __builtin_asin(2.0);        // error: must be initialized by a constant expression
constexpr double rest = __builtin_fmod(1.0, 0.0);    // error: must be initialized by a constant expression
constexpr long whole = __builtin_lround(1e30);       // error: must be initialized by a constant expression
