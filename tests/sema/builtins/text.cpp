// JUDGE: clang
// The string functions in constant expressions, and as calls of the library.
#include <stdio.h>

constexpr char word[] = "hello";
constexpr unsigned char high[] = {1, 200}, low[] = {1, 3};
constexpr wchar_t wide[] = L"wide";

static_assert(__builtin_strlen(word) == 5 && __builtin_wcslen(wide) == 4, "");
static_assert(__builtin_strcmp(word, "help") < 0 && __builtin_strncmp(word, "help", 3) == 0, "");
static_assert(__builtin_strcmp("\xff", "a") > 0 && __builtin_strncmp("a", "a", 9) == 0, "");
static_assert(__builtin_memcmp(high, low, 2) > 0 && __builtin_memcmp("a\0b", "a\0c", 3) < 0, "");
static_assert(__builtin_memcmp(nullptr, nullptr, 0) == 0, "");
static_assert(__builtin_char_memchr(word, 'l', 5) == word + 2 && !__builtin_memchr(word, 'o', 4), "");
static_assert(__builtin_strchr(word, 0) == word + 5 && !__builtin_strchr(word, 'z'), "");
static_assert(__builtin_wmemchr(wide, L'd', 4) == wide + 2 && __builtin_wcschr(wide, L'e') == wide + 3, "");
static_assert(__builtin_wmemcmp(wide, L"wild", 4) < 0 && __builtin_wcscmp(wide, L"wide") == 0, "");

int main(int count, char **) {
  char buffer[32];
  __builtin_snprintf(buffer, sizeof buffer, "%s %d", word, count);
  __builtin_strcat(buffer, "!");
  __builtin_memmove(buffer + 1, buffer, 3);
  __builtin_printf("%s %zu %s\n", buffer, __builtin_strlen(buffer), __builtin_strrchr(buffer, 'l'));
  __builtin_fprintf(stdout, "%s %zu\n", __builtin_char_memchr(buffer, ' ', 9), __builtin_wcslen(wide + count));
  __builtin___memcpy_chk(buffer, "ab", 3, __builtin_object_size(buffer, 0));
  puts(buffer);
}
