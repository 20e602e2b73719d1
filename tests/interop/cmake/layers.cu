#include <iomanip>
#include <sstream>

#include "model.h"

__global__ void scale(float *values, float factor) { values[threadIdx.x] *= factor; }

struct Scale : Layer {
  float factor;
  explicit Scale(float factor) : factor(factor) {}

  Tensor apply(Tensor input) const override {
    require_values(input);
    size_t bytes = input.values.size() * sizeof(float);
    float *values;
    cudaMalloc(&values, bytes);
    cudaMemcpy(values, input.values.data(), bytes, cudaMemcpyHostToDevice);
    scale<<<1, input.values.size()>>>(values, factor);
    cudaMemcpy(input.values.data(), values, bytes, cudaMemcpyDeviceToHost);
    cudaFree(values);
    std::stringstream name;
    name << input.name << " times " << factor;
    return {name.str(), std::move(input.values)};
  }
};

std::shared_ptr<Layer> read_layer(std::istream &in) {
  std::string name;
  float factor;
  if (!(in >> name >> factor)) throw ShapeError("no factor for " + name);
  return registry()[name] = std::make_shared<Scale>(factor);
}

std::map<std::string, size_t> apply_all(const Tensor &input, std::ostream &log, std::function<void(std::string)> warn) {
  std::map<std::string, size_t> owners;
  for (const auto &[name, layer] : registry()) {
    owners[name] = layer.use_count();
    try {
      Tensor output = layer->apply(input);
      log << std::setw(8) << name << ' ' << output << '\n';
    } catch (const ShapeError &error) {
      warn(error.what());
    }
  }
  return owners;
}
