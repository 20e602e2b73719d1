// Classes whose two halves are compiled by different compilers.
#pragma once

extern "C" int printf(const char *format, ...);

struct Named {
  char initial;
  Named(char initial);
  virtual ~Named();
  virtual const Named *self() const;
  virtual void describe() const = 0;
};

struct Sized {
  short sides = 0;
  virtual ~Sized();
  virtual Sized *grown(int by);
  int twice() const;
};

struct Tag {};

// `corners` lies in the tail padding of `Sized`.
struct Shape : Tag, Named, Sized {
  short corners;
  Shape(short sides);
  ~Shape() override;
  Shape *grown(int by) override;
  void describe() const override;
};

struct Label {
  int length;
  Label(int length);
  Label(const Label &other);
  ~Label();
};

Label relabel(Label label);
Shape *make_shapes(int count);
void inspect(Sized *sized, Sized *(Sized::*grow)(int), int (Sized::*measure)() const);
