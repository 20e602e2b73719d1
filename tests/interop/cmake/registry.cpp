#include <ostream>

#include "model.h"

Layer::~Layer() = default;

std::map<std::string, std::shared_ptr<Layer>> &registry() {
  static std::map<std::string, std::shared_ptr<Layer>> layers;
  return layers;
}

void require_values(const Tensor &tensor) {
  if (tensor.values.empty()) throw ShapeError(tensor.name + " is empty");
}

std::ostream &operator<<(std::ostream &out, const Tensor &tensor) {
  out << tensor.name << ':';
  for (float value : tensor.values) out << ' ' << value;
  return out;
}
