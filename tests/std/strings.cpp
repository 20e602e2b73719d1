// string, string_view and conversions to and from numbers.
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>

using namespace std;

int main() {
  string text = "the quick brown fox";
  text.insert(0, 2, '>').replace(6, 5, "slow").append(text, 2, 3).erase(0, 1) += {'!'};
  text += text;
  text.replace(1, 2, text.c_str() + 5);
  text.insert(text.begin() + 1, '_');
  text.erase(text.end() - 3, text.end());
  cout << text << '\n' << 'a' + ("b" + text.substr(2, 4)) + 'c' + "d"s << '\n';

  for (const string sample : {"", "a", "abcabc", "  x y  "}) {
    for (size_t from : {size_t(0), size_t(2), size_t(6), string::npos}) {
      const size_t found[] = {sample.find("bc", from), sample.find("", from), sample.rfind("abc", from),
                              sample.rfind('a', from), sample.find_first_of("cy", from), sample.find_last_of("b ", from),
                              sample.find_first_not_of(' ', from), sample.find_last_not_of(" c", from)};
      for (size_t index : found) cout << long(index) << ' ';
    }
    cout << (sample < "ab") << ("a" == sample) << (sample >= "\xe9"s) << (sample.compare(0, 2, "ab") == 0) << '\n';
  }

  string little = "x", big(40, 'y');
  swap(little, big);
  big.resize(3, 'z');
  little = {};
  cout << big << little.empty() << string(big.rbegin(), big.rend()) << '\n';

  constexpr string_view view = "key=value";
  static_assert(view.substr(view.find('=') + 1) == "value"sv);
  little = view.substr(0, 3);
  cout << little << (little < view) << (hash<string>()(little) == hash<string_view>()("key")) << '\n';

  size_t used;
  cout << stoi(" -12x", &used) << ' ' << used << ' ' << stoul("ff", nullptr, 16) << ' ' << stod("1e3") << ' '
       << to_string(1.5f) << ' ' << to_string(-7L) << ' ' << to_string(1e80) << '\n';
  for (const char *bad : {"x", "3000000000"}) {
    try { stoi(bad); }
    catch (const invalid_argument &error) { cout << "invalid " << error.what() << '\n'; }
    catch (const out_of_range &error) { cout << "range " << error.what() << '\n'; }
  }
  try { big.substr(4); } catch (const logic_error &) { cout << "past the end\n"; }
}
