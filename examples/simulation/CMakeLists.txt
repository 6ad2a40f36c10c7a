# One chaotic simulation in four languages. Each program prints the same hash.
#
#     cmake -S . -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(simulation C CXX)
include(CheckLanguage)
foreach(language CUDA Fortran)
    check_language(${language})
    if(CMAKE_${language}_COMPILER)
        enable_language(${language})
    endif()
endforeach()
find_package(devmath REQUIRED)
find_package(OpenCL)

add_executable(cpp main.cpp)
target_link_libraries(cpp devmath::devmath)

if(CMAKE_CUDA_COMPILER)
    add_executable(cuda main.cu)
    target_link_libraries(cuda devmath::header)
endif()

if(CMAKE_Fortran_COMPILER)
    add_executable(fortran main.f90)
    target_link_libraries(fortran devmath::fortran)
endif()

if(OpenCL_FOUND)
    add_executable(opencl opencl.cpp)
    target_link_libraries(opencl devmath::header OpenCL::OpenCL)
    target_compile_definitions(opencl PRIVATE
        OPTIONS="-I ${PROJECT_SOURCE_DIR} -I $<TARGET_PROPERTY:devmath::header,INTERFACE_INCLUDE_DIRECTORIES>")
endif()
