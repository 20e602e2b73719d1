// The class of a template parameter must have only public members.
// FLAGS: -std=c++20
struct Open { int value; };
class Closed { int value; };

template <Open Value> struct Fine {};
template <Closed Value> struct Refused {};  // error: structural
