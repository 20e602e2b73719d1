// Templates that are each more specialised in one parameter are not ordered, nor are a value and a reference.
template <class T, class U> void crossed(T *, U);
template <class T, class U> void crossed(T, U *);
template <class T> void passed(T);
template <class T> void passed(T &);

void use(int *pointer) {
  crossed(pointer, 1);
  crossed(pointer, pointer);  // error: ambiguous
  passed(1);
  passed(pointer);  // error: ambiguous
}
