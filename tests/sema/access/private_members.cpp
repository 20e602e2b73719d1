// Access is checked after overload resolution has chosen.
class Account {
  int balance;
  void set(int);
  Account(int);

public:
  void set(long);
  Account(long);
  friend int peek(Account &account) { return account.balance; }
};

void use(Account &account) {
  account.set(1L);
  account.set(1);       // error: private
  account.balance = 1;  // error: private
  Account other(1);     // error: private
}
