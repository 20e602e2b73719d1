// A member template's partial specialisation may be declared outside its class template.
template <class T> struct B { template <class U> struct N { enum { v = 0 }; }; };
template <class T> template <class U> struct B<T>::N<U &> { enum { v = 3 }; };
int main() { return B<int>::N<int &>::v != 3; }
