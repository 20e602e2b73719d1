// The bases of a nested class that is defined outside are looked up in the enclosing class.
template <class T> struct Holder { T held = 4; };

template <class T> struct Tree {
  using value_type = T;
  struct Iterator;
};
template <class T> struct Tree<T>::Iterator : Holder<value_type> {};

int main() { return Tree<int>::Iterator().held - 4; }
