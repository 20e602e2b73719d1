// nlohmann-json: parsing, conversions to a program's own type, printing and errors.
#include <iostream>
#include <nlohmann/json.hpp>

using nlohmann::json;

struct Layer {
  std::string name;
  std::vector<int> shape;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Layer, name, shape)

int main() {
  json model = json::parse(R"({"rate": 0.25, "layers": [{"name": "dense", "shape": [3, 4]}]})");
  Layer layer = model["layers"][0].get<Layer>();
  layer.shape.push_back(5);
  model["layers"].push_back(layer);
  model["tags"] = {{"trained", true}, {"owner", nullptr}};
  for (auto &[key, value] : model.items()) std::cout << key << ": " << value << '\n';

  try {
    model.at("rate").get<std::string>();
  } catch (const json::type_error &error) {
    std::cout << error.what() << '\n';
  }
}
