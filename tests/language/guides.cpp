// Constructors and deduction guides are ranked as overloads are, whatever their order.
#include <stdio.h>

template <class, class> constexpr bool same = false;
template <class T> constexpr bool same<T, T> = true;

template <class T> struct Box {
    Box(T) {}
    Box(T *) {}
};

template <class T> struct Count {
    Count(T, long) {}
    Count(int, T) {}
};

template <class T> struct Wide {
    Wide(T) {}
};
Wide(int) -> Wide<long>;

template <class T> struct Strict {
    explicit Strict(T *) {}
    Strict(const T &) {}
};

template <class T> struct Decayed {
    static_assert(!same<T, char[2]>, "the losing constructor's class is never needed");
    Decayed(const T &) {}
};
template <class T> Decayed(T) -> Decayed<T>;

template <class T> struct Sink {
    Sink(T &&) {}
    Sink(const T &) {}
};

int main() {
    int number = 0;
    Box pointer(&number);
    Box plain(number);
    printf("%d %d\n", same<decltype(pointer), Box<int>>, same<decltype(plain), Box<int>>);

    Sink sink(number);
    printf("%d\n", same<decltype(sink), Sink<int>>);

    Count first('a', 1L);
    Count second(1, 'a');
    Count third(1, 2.5);
    printf("%d %d %d\n", same<decltype(first), Count<char>>, same<decltype(second), Count<char>>,
           same<decltype(third), Count<double>>);

    Wide guided(1);
    Wide unguided(2.5);
    printf("%d %d\n", same<decltype(guided), Wide<long>>, same<decltype(unguided), Wide<double>>);

    Strict direct(&number);
    Strict copied = &number;
    Decayed text("a");
    printf("%d %d %d\n", same<decltype(direct), Strict<int>>, same<decltype(copied), Strict<int *>>,
           same<decltype(text), Decayed<const char *>>);
}
