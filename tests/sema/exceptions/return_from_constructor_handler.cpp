// A constructor that has failed cannot return.
struct Failing {
  Failing() try {
  } catch (...) {
    return;  // error: cannot return
  }
};
