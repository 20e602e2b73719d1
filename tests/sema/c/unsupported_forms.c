// These forms of GNU C are refused, and are not compiled wrongly.
// JUDGE: none
int next(void);
char wide[1 << 24] = {[0 ... (1 << 24) - 1] = 1};  // error: a range of designators may cover at most 4194304 elements
void fill(void) { int row[4] = {[0 ... 3] = next()}; }  // error: ranges of designators whose value has side effects
void add(_Atomic(_Complex float) *sum) { *sum += 1; }  // error: atomic updates of complex numbers and vectors are
