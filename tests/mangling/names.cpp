// Scopes, linkage, and the entities that are local or have no name.

template <class T> void use(T) {}

int global;
static int internal;
const int constant = 1;
extern const int exported_constant = 2;
inline int shared = 3;
__thread int per_thread;
int labelled asm("other_name");
void labelled_function() asm("other_function");
static void internal_function() {}
inline void inline_function() {}

namespace outer {
int variable;
static int internal;
const int constant = 1;
enum Colour { Red };
static void internal_function() {}
static int operator+(Colour, Colour) { return 0; }
void main() {}

namespace inner {
struct Class {};
void function(Class, Colour) {}
} // namespace inner

inline namespace version {
void versioned(inner::Class) {}
} // namespace version

extern "C" {
int c_variable;
void c_function() {}
static int c_internal;
static void c_internal_function() {}
struct InC {
  static int count;
  void method();
};
}
int InC::count;
void InC::method() {}
} // namespace outer

namespace {
int hidden;
static int doubly_hidden;
struct Hidden {
  void method() {}
};
void hidden_function() {}
static void doubly_hidden_function() {}
} // namespace

struct Class {
  static int count;
  static constexpr int limit = 4;
  struct Nested {
    void method() {}
  };
  struct {
    void method() {}
  } unnamed;
  enum { Enumerator } unnamed_enum;

  Class() {
    static int made;
    made++;
  }
  Class(int);
  static void shared_method() {}
  void qualified() const {}
  void qualified() volatile {}
  void referenced() & {}
  void referenced() const && {}
  friend void befriended(Class) {}
};
int Class::count;
Class::Class(int) {}

int compute();

inline void locals(int) {
  static int count;
  count++;
  {
    static int count;
    count++;
  }
  static int guarded = compute();
  {
    struct Local {
      struct Nested {};
      static void method() {
        static int deep;
        deep++;
      }
    };
    Local::method();
    use(Local());
    use(Local::Nested());
  }
  {
    struct Local {
      void method() {}
    };
    Local().method();
    use((void (*)(Local, Local *)) nullptr);
  }
  struct { int x; } first = {};
  struct { int y; } second = {};
  use(first);
  use(second);
}

#define COUNTER { static int count; count++; }
void many_locals() { COUNTER COUNTER COUNTER COUNTER COUNTER COUNTER COUNTER COUNTER COUNTER COUNTER COUNTER COUNTER }

extern "C" inline void c_locals() {
  static int count;
  count++;
}

int main() {
  static int runs;
  runs += internal + outer::internal + outer::c_internal + hidden + doubly_hidden + shared;
  use(&constant), use(&outer::constant), use(&Class::limit);
  labelled_function(), internal_function(), inline_function(), outer::internal_function();
  outer::c_internal_function(), hidden_function(), doubly_hidden_function();
  outer::Red + outer::Red;
  Hidden().method(), use(Hidden());

  Class object;
  Class::shared_method(), Class::Nested().method(), object.unnamed.method(), befriended(object);
  use(object.unnamed_enum);
  ((const Class &)object).qualified(), ((volatile Class &)object).qualified();
  object.referenced(), Class().referenced();

  extern int declared_in_block;
  void function_in_block(int);
  function_in_block(declared_in_block);
  locals(0), c_locals();
}
