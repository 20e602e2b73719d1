// A private type cannot be named in any declaration outside its class, though its values can be used.
class Box {
  struct Secret {};
  using Number = int;

public:
  static Secret make();
};

auto made = Box::make();
Box::Secret variable;                 // error: private
void function(Box::Number);           // error: private
using Alias = Box::Secret;            // error: private
struct Holder { Box::Number field; }; // error: private
