// Which unit defines a class's vtable, VTT and type information.
struct Elsewhere { virtual void key(); virtual void other() {} };
struct Here { virtual void other() {} virtual void key(); };
void Here::key() {}
struct LateInline { virtual void key(); virtual void second(); };
inline void LateInline::key() {}
template <class T> struct Library { virtual void f() {} virtual void g(); };
template <class T> void Library<T>::g() {}
extern template struct Library<int>;
template struct Library<char>;
template <class T> struct Undefined { virtual void f(); };
struct Shared { long data; virtual void f(); };
struct Middle : virtual Shared { Middle(); virtual ~Middle(); void f() override; };
Middle::Middle() {}
Middle::~Middle() {}
void Middle::f() {}
void use() { Elsewhere a; LateInline b; Library<int> c; Library<long> d; Undefined<int> e; }
