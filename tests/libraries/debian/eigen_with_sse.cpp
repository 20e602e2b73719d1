// Eigen's and glm's SSE2 code, which they use only outside CUDA.
// FLAGS: -x c++ -isystem /usr/include/eigen3
#define GLM_FORCE_INTRINSICS
#define GLM_FORCE_DEFAULT_ALIGNED_GENTYPES

#include <Eigen/Dense>
#include <cstdio>
#include <glm/glm.hpp>

template <class Array> void show_functions() {
  Array x = Array::LinSpaced(19, 0.5, 9.5);
  std::printf("%.3f %.3f %.3f %.3f %.3f\n", double((x.exp().log() + x.sin() * x.cos()).sum()), double(x.sqrt().maxCoeff()),
              double(x.tanh().minCoeff()), double((x.floor() + (x - 5).abs().ceil()).sum()), double(x.inverse().prod() * 1e12));
}

template <class Scalar> double residual() {
  using Matrix = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic>;
  Matrix a = Matrix::NullaryExpr(21, 21, [](int row, int column) { return Scalar((row * 7 + column * 3) % 11 + 40 * (row == column)); });
  return std::abs((a.transpose() * a).trace()) + (a * a.partialPivLu().solve(a) - a).norm();
}

int main() {
  std::printf("%s %d\n", Eigen::SimdInstructionSetsInUse(), GLM_CONFIG_SIMD);
  show_functions<Eigen::ArrayXf>();
  show_functions<Eigen::ArrayXd>();
  std::printf("%.0f %.0f %.0f\n", residual<float>(), residual<double>(), residual<std::complex<float>>());

  Eigen::ArrayXi counts = (Eigen::ArrayXf::LinSpaced(13, -6, 6) * 2.5f).cast<int>();
  std::printf("%d %d\n", (counts * counts).sum(), counts.abs().min(9).sum());

  Eigen::Matrix4f m = Eigen::Matrix4f::Identity() * 2 + Eigen::Matrix4f::Constant(0.5f);
  Eigen::Quaternionf turn(Eigen::AngleAxisf(1, Eigen::Vector3f::UnitZ()));
  std::printf("%.4f %.4f\n", m.inverse().sum(), (turn * turn).w());

  glm::mat4 g = glm::mat4(2.0f) + glm::outerProduct(glm::vec4(1, 2, 3, 4), glm::vec4(0.5f));
  glm::vec4 v = glm::inverse(g) * glm::max(glm::vec4(1, -2, 3, 4), glm::vec4(0));
  std::printf("%.4f %.4f\n", glm::dot(v, v), glm::determinant(g));
}
