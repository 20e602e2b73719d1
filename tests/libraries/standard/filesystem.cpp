// <filesystem> and file streams, in the test's own folder.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>

namespace fs = std::filesystem;

int main() {
  fs::path root = "tree";
  fs::create_directories(root / "inner");
  std::ofstream(root / "inner" / "data.txt") << "twelve bytes";
  fs::copy_file(root / "inner/data.txt", root / "copy.bin");

  std::set<fs::path> found;
  for (const auto &entry : fs::recursive_directory_iterator(root)) found.insert(entry.path());
  for (const auto &path : found) std::cout << path << ' ' << path.extension() << '\n';
  std::cout << fs::file_size(root / "copy.bin") << ' ' << fs::path("a/./b/../c").lexically_normal() << '\n';

  std::cout << fs::remove_all(root) << '\n';
  try {
    fs::file_size(root);
  } catch (const fs::filesystem_error &error) {
    std::cout << error.path1() << ' ' << (error.code() == std::errc::no_such_file_or_directory) << '\n';
  }
}
