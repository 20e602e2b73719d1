// `dynamic_cast` is one operation, until the first pass makes it a call of the runtime.
// GOLDEN: -cc1 -emit-cir
// KEEP: as_square
struct Shape {
  virtual int area();
};
struct Square : Shape {
  int area() override;
};

Square *as_square(Shape *shape) { return dynamic_cast<Square *>(shape); }
