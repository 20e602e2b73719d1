// Nothing is said of a variable that some path may have set, or whose value is not read.
// JUDGE: clang
// FLAGS: -Wuninitialized -Wno-sometimes-uninitialized
void use(int), set(int *), refer(int &);
bool find(int *);

void right(int count) {
  int by_pointer, by_reference, by_lambda, one_branch, previous, found, in_try, in_case, after_jump, unread;
  set(&by_pointer);
  refer(by_reference);
  [&] { by_lambda = 1; }();
  if (count) one_branch = 1;
  use(by_pointer + by_reference + by_lambda + one_branch);
  for (int index = 0; index < count; previous = index++)
    if (index) use(previous);
  if (count && find(&found)) use(found);
  try {
    in_try = 1;
    use(0);
  } catch (...) {
    use(in_try);
  }
  switch (count) {
  case 0: in_case = 1;
  case 1: use(in_case);
  }

  static int zeroed;
  use(zeroed + sizeof unread);
  (void)unread;
  if (false) use(unread);
  use(unread);  // warning: 'unread'

again:
  if (!count) use(after_jump);
  after_jump = 1;
  if (count--) goto again;
}
