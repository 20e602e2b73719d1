// A definition outside a class is of its own member, not of one that a using-declaration brought in.
struct Base { virtual int parse(int) const = 0; int parse() const { return parse(1); } };
struct Arg : Base { using Base::parse; int parse(int) const override; int m = 0; };
int Arg::parse(int) const { return m; }
int main() { return Arg().parse(); }
