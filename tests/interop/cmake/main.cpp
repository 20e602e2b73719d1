#include <iostream>
#include <sstream>

#include "model.h"

int main() {
  std::istringstream description("double 2 half 0.5 broken");
  std::shared_ptr<Layer> kept = read_layer(description);
  std::weak_ptr<Layer> watched = read_layer(description);
  try {
    read_layer(description);
  } catch (const ShapeError &error) {
    std::cout << "caught: " << error.what() << '\n';
  }

  auto warn = [](std::string text) { std::cout << "warned: " << text << '\n'; };
  for (const auto &[name, owners] : apply_all({"weights", {1, 2, 3}}, std::cout, warn))
    std::cout << name << " has " << owners << '\n';

  registry().erase("half");
  std::cout << "expired: " << watched.expired() << '\n';
  apply_all({"bias", {}}, std::cout, warn);
}
