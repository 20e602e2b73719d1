// Eigen's fixed-size types in device code.
// JUDGE: gcc
// FLAGS: -isystem /usr/include/eigen3
#include <Eigen/Core>
#include <Eigen/Geometry>

#include "../on_device.h"

DEVICE void exercise() {
  Eigen::Vector3f vector(1, 2, 3);
  Eigen::Matrix3f matrix = 2 * Eigen::Matrix3f::Identity();
  matrix(0, 2) = 1;
  SHOW(vector.dot(matrix * vector));
  SHOW(vector.cross(Eigen::Vector3f::UnitX()).squaredNorm());
  SHOW((matrix.transpose() * matrix).trace());

  float stored[4] = {3, 4, 0, 0};
  SHOW(Eigen::Map<Eigen::Vector4f>(stored).norm());
}
