#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct Tensor {
  std::string name;
  std::vector<float> values;
};

struct ShapeError : std::invalid_argument {
  using invalid_argument::invalid_argument;
};

struct Layer {
  virtual ~Layer();
  virtual Tensor apply(Tensor input) const = 0;
};

// In registry.cpp.
std::map<std::string, std::shared_ptr<Layer>> &registry();
void require_values(const Tensor &tensor);
std::ostream &operator<<(std::ostream &out, const Tensor &tensor);

// In layers.cu.
std::shared_ptr<Layer> read_layer(std::istream &in);
std::map<std::string, size_t> apply_all(const Tensor &input, std::ostream &log, std::function<void(std::string)> warn);
