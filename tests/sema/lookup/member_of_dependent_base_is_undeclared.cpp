// A member of a dependent base needs `this->` or a qualifier.
template <class T> struct Base { int count; };

template <class T> struct Derived : Base<T> {
  int good() { return this->count + Base<T>::count; }
  int bad() { return count; }  // error: 'count'
};

int use() { return Derived<int>().good() + Derived<int>().bad(); }
