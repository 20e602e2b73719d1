// Designators follow the order of the fields.
// JUDGE: clang
// FLAGS: -std=c++20
struct Triple { int first, second, third; };
Triple sparse{.first = 1, .third = 3};
Triple reversed{.second = 2, .first = 1};  // warning: [-Wreorder-init-list]
