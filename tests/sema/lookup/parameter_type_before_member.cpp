// A parameter's type is looked up where it is written, before a later member of that name.
struct year {};
struct date {
  ::year y_;
  constexpr date(const year& y) : y_(y) {}
  constexpr auto year() const -> ::year { return y_; }
};
int main() { date d{year{}}; d.year(); }
