// An alignment that would be lost is refused.
// JUDGE: none
enum __attribute__((aligned(8))) Fixed : char {};  // error: 'aligned'
enum class alignas(8) Opaque : char;  // error: 'aligned'
template <class T> using Wide [[gnu::aligned(16)]] = T;  // error: an alignment on an alias template is not supported
