// A deduction fails on a member type that it may not name.
#include <stdio.h>

template <class T> int has_type(typename T::type *) { return 1; }
template <class T> int has_type(...) { return 0; }
template <class T> int friend_has_type(typename T::type *) { return 1; }
template <class T> int friend_has_type(...) { return 0; }

template <class...> using always_void = void;
template <class, class = void> constexpr int is_visible = 0;
template <class T> constexpr int is_visible<T, always_void<typename T::type::inner>> = 1;

struct Inner { typedef int inner; };
struct Public { typedef Inner type; };
class Private { typedef Inner type; };
struct Protected { protected: using type = Inner; };
class Nested { struct type : Inner {}; public: int number; };
struct Inherits : Public {};
struct Hides : private Public {};
struct Exposes : Protected { using Protected::type; };
class Befriends {
    typedef Inner type;
    template <class T> friend int friend_has_type(typename T::type *);
};

template <class... T> void show() { (printf("%d%d%d ", has_type<T>(0), friend_has_type<T>(0), is_visible<T>), ...); }

class Owner : Protected {
    struct Secret;
    static Secret *make();
    friend int peek();

public:
    static int size();
};
struct Owner::Secret { Protected::type inner; int number; };
Owner::Secret *Owner::make() { return nullptr; }
int Owner::size() { return [] { return sizeof(Owner::Secret) + sizeof(Owner::type); }(); }
int peek() { return sizeof(Owner::Secret) + sizeof(Owner::type) + (Owner::make() == nullptr); }

int main() {
    show<Public, Private, Protected, Nested, Inherits, Hides, Exposes, Befriends>();
    printf("%d %d\n", Owner::size(), peek());
}
