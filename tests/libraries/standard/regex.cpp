// <regex>, which also leans on locales.
#include <iostream>
#include <regex>

int main() {
  std::string text = "sm_70, gfx90a and sm_120";
  std::regex target(R"((sm_|gfx)(\d+[a-f]?))");
  for (std::sregex_iterator match(text.begin(), text.end(), target), end; match != end; ++match)
    std::cout << match->position() << ' ' << (*match)[2] << '\n';
  std::cout << std::regex_replace(text, target, "<$2>") << '\n';
  std::cout << std::regex_match("KERNEL", std::regex("k[[:alpha:]]+", std::regex::icase)) << '\n';
  try {
    std::regex("(unclosed");
  } catch (const std::regex_error &error) {
    std::cout << (error.code() == std::regex_constants::error_paren) << '\n';
  }
}
