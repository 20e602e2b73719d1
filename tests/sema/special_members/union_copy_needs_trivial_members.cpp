// A union does not know which member to copy, so all must be trivial to copy.
struct Counted { Counted(const Counted &); };
union Either { Counted counted; Either(const Either &); };
Either::Either(const Either &) = default;  // error: a union cannot be copied when one of its members needs code
