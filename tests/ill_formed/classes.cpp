// Mistakes with classes and templates. Each marked line has one.
class Account {
  int balance;

public:
  explicit Account(int balance) : balance(balance) {}
  Account(const Account &) = delete;
  void deposit(int amount) { balance += amount; }
  int peek() const { return balance++; }    // error
  static int total() { return balance; }    // error
};

struct Shape {
  virtual double area() const = 0;
};
struct Incomplete;
struct Hidden : private Shape {
  double area() const { return 0; }
};

void Account::withdraw(int) {}              // error

void classes(const Account &fixed, Account &open, Hidden &hidden) {
  Account unopened;                         // error
  Account implicit = 5;                     // error
  Account copy = open;                      // error
  open.balance = 0;                         // error
  fixed.deposit(1);                         // error
  Account::deposit(1);                      // error
  Shape shape;                              // error
  Incomplete incomplete;                    // error
  Shape *base = &hidden;                    // error
}

template <class T> T larger(T a, T b) { return a > b ? a : b; }
template <int N> struct Buffer { char bytes[N]; };
template <class T> int length(T text) { return text.size(); }  // error
template <class T> struct Small { static_assert(sizeof(T) < 4, "too large"); };  // error

void templates(int size) {
  larger(1, 2.0);                           // error
  Buffer<size> sized;                       // error
  Buffer<int> typed;                        // error
  Buffer<1, 2> many;                        // error
  length(3);
  Small<long> small;
}

int twice() { return 1; }
int twice() { return 2; }                   // error
long differs(int);
int differs(int);                           // error

struct Open {
  virtual void step(int);
  virtual void last() final;
  virtual ~Open();
  int final, override;
};
struct Closed final : Open {
  void step(int) final override {}
  ~Closed() override;
};
struct Reopened : Closed {};                // error
struct Mistaken : Open {
  void plain() final;                       // error
  void step(long) override;                 // error
  virtual void fresh() override;            // error
  auto other() -> int override;             // error
  void last();                              // error
};
struct Blameless : Mistaken { void step(int) override; };

template <char N> int length_of(int (&)[N]);

void members(Account &account, void (Account::*method)(int), int (&many)[300]) {
  length_of(many);                          // error
  auto bound = (account.*method);           // error
  account.~Shape();                         // error
}

class Sealed { typedef int Secret; struct Inner { typedef int type; }; };
void names_private_types() {
    Sealed::Secret secret; // error
    Sealed::Inner::type inner; // error
}
template <class T> struct Torn { Torn(T, long); Torn(int, T); };
Torn torn(1, 2L); // error
struct Nibbles { int low : 4, high : 4; };
void takes_addresses(Nibbles nibbles, bool first) {
    int &chosen = first ? nibbles.low : nibbles.high; // error
    auto &[low, high] = nibbles;
    int *address = &low; // error
}
struct Unrelated { Unrelated(int); };
struct Pretender { using Unrelated::Unrelated; }; // error
struct CopiesItself { CopiesItself(CopiesItself); }; // error
struct TakesAnything { TakesAnything(TakesAnything &); template <class T> TakesAnything(T); };
TakesAnything copy_of(const TakesAnything &original) { return original; } // error
