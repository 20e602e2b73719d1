// Every operator that can be overloaded, and conversions.

struct S {
  int operator=(int);
  int operator()(int, int) const;
  int operator[](int);
  S *operator->();
  int operator-();
  int operator-(S);
  operator int() const;
  operator const char *();
  explicit operator bool();
  template <class T> operator T *() { return nullptr; }
  static void *operator new(unsigned long);
  static void *operator new[](unsigned long);
  static void operator delete(void *);
  static void operator delete[](void *);
};

char storage[8];

int S::operator=(int) { return 0; }
int S::operator()(int, int) const { return 0; }
int S::operator[](int) { return 0; }
S *S::operator->() { return this; }
int S::operator-() { return 0; }
int S::operator-(S) { return 0; }
S::operator int() const { return 0; }
S::operator const char *() { return ""; }
S::operator bool() { return true; }
void *S::operator new(unsigned long) { return storage; }
void *S::operator new[](unsigned long) { return storage; }
void S::operator delete(void *) {}
void S::operator delete[](void *) {}
void *operator new(unsigned long, S &place) { return &place; }

struct T {};
#define UNARY(symbol) void operator symbol(T) {}
#define BINARY(symbol) void operator symbol(T, int) {}

UNARY(+) UNARY(-) UNARY(*) UNARY(&) UNARY(~) UNARY(!) UNARY(++) UNARY(--)
BINARY(+) BINARY(-) BINARY(*) BINARY(/) BINARY(%) BINARY(&) BINARY(|) BINARY(^) BINARY(<<) BINARY(>>)
BINARY(+=) BINARY(-=) BINARY(*=) BINARY(/=) BINARY(%=) BINARY(&=) BINARY(|=) BINARY(^=) BINARY(<<=) BINARY(>>=)
BINARY(==) BINARY(!=) BINARY(<) BINARY(>) BINARY(<=) BINARY(>=) BINARY(&&) BINARY(||) BINARY(->*)
BINARY(++) BINARY(--)
void operator,(T, int) {}

template <class U> void operator<<(T, U *) {}

void use(S s) {
  float *pointer = s;
  T() << pointer;
}
