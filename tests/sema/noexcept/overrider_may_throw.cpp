// An overrider cannot loosen `noexcept`.
struct Base {
  virtual ~Base();
  virtual void kept() noexcept;
  virtual void lost() noexcept;
  virtual void gained();
  __attribute__((nothrow)) virtual void hinted();
};
struct Derived : Base {
  ~Derived() noexcept(false);  // error: may throw, but overrides a 'noexcept' function
  void kept() noexcept(true) override;
  void lost() override;  // error: may throw, but overrides a 'noexcept' function
  void gained() noexcept override;
  void hinted() override;
};
