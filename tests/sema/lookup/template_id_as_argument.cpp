// A function template that is an argument brings the namespaces of its parameters.
namespace library {
struct Tag {};
int apply(int (*function)(Tag)) { return function(Tag()); }
}

template <int N> int constant(library::Tag) { return N; }

int main() { return apply(constant<0>); }
