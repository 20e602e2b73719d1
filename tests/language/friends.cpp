// Who may use private and protected members.

#include "trace.h"

template <class T> class Box;
template <class T> T peek(const Box<T> &);

template <class T> class Box {
  T content;
  template <class> friend class Box;
  friend T peek<>(const Box &);
  template <class U> friend int size_of(const Box<U> &);
  friend Box operator+(Box a, Box b) { return a.content + b.content; }

public:
  Box(T content) : content(content) {}
  template <class U> explicit Box(const Box<U> &other) : content(other.content) {}
};
template <class T> T peek(const Box<T> &box) { return box.content; }
template <class U> int size_of(const Box<U> &box) { return sizeof box.content; }

class Account;
struct Auditor { int audit(const Account &); };
class Account {
  int balance = 7;
  struct Key { int code = 9; };
  friend struct Bank;
  friend int Auditor::audit(const Account &);
  friend int total(const Account &);

protected:
  int fee() const { return 2; }
  static constexpr int limit = 50;

public:
  struct Statement { int of(const Account &account) { return account.balance; } };
  Key key() { return {}; }
};
struct Bank { static int open(Account account) { return account.balance + Account::Key().code; } };
int Auditor::audit(const Account &account) { return account.balance; }
int total(const Account &account) { return account.balance + account.fee(); }

class Savings : Account {
public:
  using Account::fee;
  int headroom(const Savings &other) { return limit - other.fee() - total(*this); }
};

int main() {
  SHOW(peek(Box<int>(1) + 2)), SHOW(peek(Box<long>(Box<char>(5)))), SHOW(size_of(Box<short>(0)));
  Account account;
  SHOW(Bank::open(account)), SHOW(Auditor().audit(account)), SHOW(Account::Statement().of(account));
  auto key = account.key();
  SHOW(key.code), SHOW(Savings().fee()), SHOW(Savings().headroom({}));
}
