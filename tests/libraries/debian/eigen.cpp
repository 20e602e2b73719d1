// Eigen's expression templates, its SSE2 paths and its solvers.
// FLAGS: -isystem /usr/include/eigen3
#include <Eigen/Dense>
#include <iomanip>
#include <iostream>

int main() {
  std::cout << std::fixed << std::setprecision(3);

  Eigen::Matrix4f scale = Eigen::Vector4f(1, 2, 3, 4).asDiagonal();
  std::cout << (scale * scale + Eigen::Matrix4f::Ones()).colwise().sum() << '\n';

  Eigen::MatrixXd system(3, 3);
  system << 4, 1, 2, 1, 5, 3, 2, 3, 6;
  Eigen::VectorXd right = Eigen::VectorXd::LinSpaced(3, 1, 3);
  std::cout << system.partialPivLu().solve(right).transpose() << '\n';
  std::cout << system.block(1, 1, 2, 2).array().square().maxCoeff() << '\n';

  Eigen::Quaterniond turn(Eigen::AngleAxisd(0.5, Eigen::Vector3d::UnitZ()));
  std::cout << (turn * Eigen::Vector3d(1, 2, 3)).transpose() << '\n';
}
