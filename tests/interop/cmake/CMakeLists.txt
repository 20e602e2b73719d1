# g++ builds the .cpp files and chevronc the .cu files. Each calls the other with the standard library's types.
cmake_minimum_required(VERSION 3.20)
project(mixed CXX CUDA)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)

add_library(registry SHARED registry.cpp)
add_library(layers STATIC layers.cu)
target_link_libraries(layers registry)
add_executable(app main.cpp)
target_link_libraries(app layers)
