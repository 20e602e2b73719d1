// The format attribute makes a function's calls checked. A function that only shares a name is left alone.
// JUDGE: clang
void log_at(int level, const char *format, ...) __attribute__((format(printf, 2, 3)));
struct Reader {
  int read(const char *format, ...) __attribute__((format(scanf, 2, 3)));
};
namespace own { void printf(const char *, ...); }

#define LOG(...) log_at(1, __VA_ARGS__)

void use(Reader reader, double real) {
  log_at(1, "%g", real);
  log_at(1, "%d", real);     // warning: expects 'int'
  LOG("%s", real);           // warning: expects 'char *'
  reader.read("%f", &real);  // warning: expects 'float *'
  own::printf("%d", real);
}
