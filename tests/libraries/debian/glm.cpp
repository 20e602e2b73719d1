// glm's vectors, matrices and quaternions.
#include <cstdio>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

void show(glm::vec3 vector) { printf("%.3f %.3f %.3f\n", vector.x, vector.y, vector.z); }

int main() {
  glm::vec3 point(1, 2, 3);
  show(glm::normalize(glm::cross(point, glm::vec3(0, 1, 1))));
  show(glm::clamp(glm::mix(point, -point, 0.125f), 1.0f, 2.0f));

  glm::mat4 move = glm::rotate(glm::translate(glm::mat4(1), point), glm::radians(30.0f), glm::vec3(0, 0, 1));
  show(move * glm::vec4(point, 1));
  show(glm::inverse(move) * glm::vec4(5, 5, 5, 1));
  show(glm::angleAxis(0.5f, glm::vec3(1, 0, 0)) * point);
}
