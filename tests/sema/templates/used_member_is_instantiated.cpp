// A member with the attribute `used` is instantiated with its class, which is how libraries register types.
#include "../test.h"

template <class T> struct Registry { static int entry; };
template <class T> int Registry<T>::entry = printf("%zu\n", sizeof(T));

template <class T> struct Support { static void instantiate() __attribute__((used)); };
template <class T> void Support<T>::instantiate() { (void)&Registry<T>::entry; }

Support<short> support;

int main() {}
