// A structured binding names every part of an array, a tuple or a class.
struct Pair { int first, second; };
struct NoElement {};
namespace std {
template <class> struct tuple_size;
template <unsigned long, class> struct tuple_element { static int type; };
template <> struct tuple_size<NoElement> { static const int value = 1; };
}
template <int> int get(NoElement);
void b() { extern auto [x, y] = Pair(); }  // error: a structured binding can have no storage class but 'static'
void c() { auto [x] = Pair(); }  // error: type 'Pair' decomposes into 2 elements, but 1 names were provided
void d() { auto [x] = 1; }  // error: cannot decompose non-class, non-array type 'int'
void e() { auto [x] = NoElement(); }  // error: 'std::tuple_element<0>' of 'NoElement' does not name a type
