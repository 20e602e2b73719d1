// A specialisation says that it is one, matches exactly one template, and precedes its use.
// JUDGE: clang
template <class T> struct Box {};
template <class T> void run(T) {}
template <class T> int zero = 0;
template <class T> void both(T, int);
template <class T> void both(int, T);
struct Plain;
int plain;
struct Box<long> {};  // error: a template specialization must begin with 'template <>'
namespace inner { template <class T> struct Box<T *> {}; }  // error: no template named 'Box' to specialize
template struct Plain;  // error: this class is not an instance of a template
template <class T> void run<T *>(T *) {}  // error: function template partial specialization is not allowed; write
template <> void run(int, int) {}  // error: no function template 'run' matches this declaration
template <> void both(int, int) {}  // error: more than one function template 'both' matches this declaration
template <> int plain = 1;  // error: no variable template 'plain' matches this declaration
template <class T> constexpr int one() { return 1; }
Box<int> box;
int used[one<int>()] = {zero<int>};
template <> struct Box<int> {};  // error: explicit specialization of 'Box<int>' after instantiation
template <> constexpr int one<int>() { return 2; }  // error: explicit specialization of 'one<int>' after
template <> int zero<int> = 1;  // error: explicit specialization of 'zero' after instantiation
