// A concept is a template, and its value is a `bool`.
// JUDGE: clang
// FLAGS: -std=c++20
concept Always = true;  // error: a concept must follow 'template <...>'
template <class T> concept Sized = sizeof(T);  // error: a constraint must be 'bool', not 'unsigned long'
bool is_sized = Sized<int>;
template <class T> struct Box;
template <class T> concept Boxed = requires(T value) { { value } -> Box; };  // error: 'Box' is not a concept
bool is_boxed = Boxed<int>;
