// Complex numbers have no order and no bits, and C++ does not drop an imaginary part unasked.
void use(_Complex double z, int *pointer) {
  z < z;             // error: invalid operands
  z % z;             // error: invalid operands
  double real = z;   // error: cannot convert '_Complex double' to 'double'
  __real__ pointer;  // error: invalid type 'int *' to __real__
}
