// Expressions that are written twice are different atoms, and so is one concept with different arguments.
// FLAGS: -std=c++20
template <class T> requires(sizeof(T) > 1) void written(T);
template <class T> requires(sizeof(T) > 1) && (sizeof(T) < 8) void written(T);

template <class T> concept Sized = sizeof(T) > 0;
template <class T> requires Sized<T> void mapped(T);
template <class T> requires Sized<T *> && (sizeof(T) < 8) void mapped(T);

void use() {
  written(1L);
  written(1);  // error: ambiguous
  mapped(1);   // error: ambiguous
}
