// The preprocessor's warnings have names.
// JUDGE: clang
// FLAGS: -Wsource-uses-openmp
#define SIZE 1
#define SIZE 2            // warning: [-Wmacro-redefined]
#undef SIZE extra         // warning: [-Wextra-tokens]
#warning unfinished       // warning: [-W#warnings]
#pragma message("built")  // warning: [-W#pragma-messages]
#pragma pack(pop)         // warning: [-Wignored-pragmas]
int spaced;               // warning: [-Wunicode-whitespace]

void clear(int *items) {
#pragma omp parallel for  // warning: [-Wsource-uses-openmp]
  for (int index = 0; index < 8; index++) items[index] = 0;
}
