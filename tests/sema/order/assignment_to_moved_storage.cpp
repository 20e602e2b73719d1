// The right side may move what the left side refers to, since it is evaluated first.
#include <cstdio>
#include <map>
#include <string>
#include <vector>

std::vector<std::string> names(1);

std::string grow() {
  names.resize(1000);
  return "kept";
}

int main() {
  std::map<int, std::string> ids;
  ids[7] = std::to_string(ids.size());
  names[0] = grow();
  printf("%s %s\n", ids[7].c_str(), names[0].c_str());
}
