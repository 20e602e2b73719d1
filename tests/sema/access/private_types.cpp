// A private type cannot be named in a function outside its class, though its values can be used.
class Box {
  struct Secret {};
  using Number = int;

public:
  static Secret make();
};

void use() {
  auto made = Box::make();
  Box::Secret variable;       // error: not a public member
  using Alias = Box::Number;  // error: not a public member
}
