// Code that is allowed, but loses something.
// JUDGE: clang
// FLAGS: -Wno-error=c++11-narrowing
struct Incomplete;

__attribute__((shiny)) int decorated;  // warning: [-Wunknown-attributes]
float huge = 1e50f;                    // warning: [-Wliteral-range]

void lose(Incomplete *object, long wide) {
  int narrow{wide};  // warning: [-Wnarrowing]
  delete object;     // warning: [-Wdelete-incomplete]
}
