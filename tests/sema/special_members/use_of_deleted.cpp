// A use of a member that is implicitly deleted is refused where it is used.
// JUDGE: clang
struct NeedsValue { NeedsValue(int); };
struct Holder { NeedsValue member; };
struct MoveOnly { MoveOnly(); MoveOnly(MoveOnly &&); };
struct Owner { MoveOnly member; };
struct Fixed { const int value; };

void use(Owner &owner, Fixed &fixed) {
  Holder holder;       // error: deleted
  Owner copy = owner;  // error: deleted
  fixed = Fixed{1};    // error: deleted
}
