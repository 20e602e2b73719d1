// A cast does not give a bit-field an address.
struct Bits { int flag : 2; };
void bind(Bits bits) { int &alias = const_cast<int &>(bits.flag); }  // error: a bit-field is not supported here
