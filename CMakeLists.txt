# So that FetchContent finds the C package without SOURCE_SUBDIR.
cmake_minimum_required(VERSION 3.21)
project(devmath-root NONE)
add_subdirectory(bindings/c)
