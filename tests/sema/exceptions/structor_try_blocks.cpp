// The handlers of a constructor or destructor run after its bases and fields are destroyed, and then rethrow.
#include "../test.h"

struct Thrower {
  Thrower(int code) { if (code) throw code; }
};
struct Built : Trace {
  Trace member;
  Thrower thrower;
  Built(int code) try : Trace(1), member{2}, thrower(code) {
    throw 1.5;
  } catch (int caught) {
    printf("caught %d of %d ", caught, code);
  } catch (...) {
    throw 'x';
  }
};
template <class T> struct Torn {
  T member{3};
  static inline bool swallows;
  ~Torn() noexcept(false) try { throw 4; } catch (int caught) {
    printf("caught %d ", caught);
    if (swallows) return;
  }
};

int main() {
  CASE("initialiser") try { Built built(7); } catch (int again) { printf("again %d", again); }
  CASE("body") try { Built built(0); } catch (char other) { printf("other %c", other); }
  CASE("destructor") try { Torn<Trace> torn; } catch (int again) { printf("again %d", again); }
  Torn<Trace>::swallows = true;
  CASE("returning") { Torn<Trace> torn; }
}
