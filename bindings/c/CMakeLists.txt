cmake_minimum_required(VERSION 3.21)
file(STRINGS ../../Cargo.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(devmath VERSION ${version} LANGUAGES C)
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

find_program(DEVMATH_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED DOC "The cargo of rustup's Rust 1.95")
set(DEVMATH_CARGO_FLAGS --release --target-dir "${PROJECT_BINARY_DIR}/target" CACHE STRING "More arguments of `cargo build`")

# Cargo knows when there is nothing to do, so it always runs.
set(made "${PROJECT_BINARY_DIR}/made")
file(MAKE_DIRECTORY "${made}/include")
set(files libdevmath_c.a library.ld libm.ld libm-cr.ld include/devmath.h include/devmath.f90 include/devmath-clang.ll)
list(TRANSFORM files PREPEND "${made}/")
add_custom_target(
    devmath_cargo
    COMMAND "${CMAKE_COMMAND}" "-DCARGO=${DEVMATH_CARGO}" "-DFLAGS=${DEVMATH_CARGO_FLAGS}" "-DMADE=${made}"
            -P "${PROJECT_SOURCE_DIR}/cmake/cargo.cmake"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/../.."
    BYPRODUCTS ${files}
    USES_TERMINAL VERBATIM)

# What every target gives its users.
add_library(devmath_header INTERFACE)
add_dependencies(devmath_header devmath_cargo)
target_include_directories(devmath_header INTERFACE
    "$<BUILD_INTERFACE:${made}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(devmath_header INTERFACE m)
function(turn_off_contraction languages compilers)
    cmake_parse_arguments(PARSE_ARGV 2 only "" "" VERSIONS)
    foreach(language IN LISTS languages)
        set(applies "$<COMPILE_LANG_AND_ID:${language},${compilers}>,$<NOT:$<BOOL:$<TARGET_PROPERTY:DEVMATH_CONTRACT>>>")
        if(only_VERSIONS)
            list(TRANSFORM only_VERSIONS REPLACE ".+" "$<${language}_COMPILER_VERSION:\\0>" OUTPUT_VARIABLE versions)
            list(JOIN versions , versions)
            string(APPEND applies ",$<OR:${versions}>")
        endif()
        list(TRANSFORM only_UNPARSED_ARGUMENTS REPLACE ".+" "$<$<AND:${applies}>:\\0>" OUTPUT_VARIABLE options)
        target_compile_options(devmath_header INTERFACE ${options})
    endforeach()
endfunction()
turn_off_contraction("C;CXX;CUDA;HIP;Fortran" GNU,Clang,LLVMFlang -ffp-contract=off)
turn_off_contraction(CUDA NVIDIA --fmad=false -Xcompiler=-ffp-contract=off)
turn_off_contraction("C;CXX;Fortran" NVHPC -Mnofma)
turn_off_contraction("C;CXX;Fortran" Intel,IntelLLVM -fp-model=precise -no-fma)
# The vectoriser of these versions fuses complex products whatever that option says.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    turn_off_contraction("C;CXX;Fortran" GNU -mno-fma -mno-avx512f VERSIONS 12.1.0 12.1.1 12.2.0 12.2.1)
endif()

function(add_shared_library target name script)
    # A target must have a source.
    add_library(${target} SHARED "${made}/include/devmath.h")
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name} LINKER_LANGUAGE C LINK_DEPENDS "${made}/${script};${made}/libdevmath_c.a")
    target_link_options(${target} PRIVATE "${made}/${script}" LINKER:--gc-sections,--strip-debug,--no-undefined)
    target_link_libraries(${target} PRIVATE "${made}/libdevmath_c.a" ${runtime} PUBLIC devmath_header)
endfunction()
# What Rust's own library needs of glibc before 2.34.
set(runtime pthread dl)
add_shared_library(devmath_libm devmath-libm libm.ld)
add_shared_library(devmath_libm_cr devmath-libm-cr libm-cr.ld)
add_shared_library(devmath_devmath devmath library.ld)
set_target_properties(devmath_devmath PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# Cargo's archive also defines C's `cbrt`, `fmod` and more, and would clash with another Rust library.
add_custom_command(
    OUTPUT devmath.o
    COMMAND "${CMAKE_LINKER}" -r --gc-sections --force-group-allocation -o devmath.o "${made}/library.ld" "${made}/libdevmath_c.a"
    COMMAND "${CMAKE_OBJCOPY}" --strip-debug --remove-section=.llvm* --wildcard
            --keep-global-symbol=devmath_* --keep-global-symbol=dvm_* --keep-global-symbol=_ZGV* devmath.o
    DEPENDS devmath_cargo "${made}/library.ld" "${made}/libdevmath_c.a"
    VERBATIM)
add_library(devmath_static STATIC devmath.o)
set_target_properties(devmath_static PROPERTIES OUTPUT_NAME devmath LINKER_LANGUAGE C)
target_link_libraries(devmath_static INTERFACE ${runtime} PUBLIC devmath_header)

foreach(target devmath_devmath devmath_static)
    target_compile_definitions(${target} INTERFACE DEVMATH_LIBRARY DEVMATH_OPENMP_SIMD)
    target_compile_options(${target} INTERFACE
        "$<$<OR:$<COMPILE_LANG_AND_ID:C,GNU>,$<COMPILE_LANG_AND_ID:CXX,GNU>,$<COMPILE_LANG_AND_ID:Fortran,GNU>>:-fopenmp-simd>")
endforeach()

foreach(name header devmath static libm libm_cr)
    add_library(devmath::${name} ALIAS devmath_${name})
    set_target_properties(devmath_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS devmath_${name} EXPORT devmath-targets)
endforeach()
include(cmake/devmath-compilers.cmake)
devmath_suit_compilers("${made}/include" devmath_devmath devmath_static)

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/devmath")
configure_package_config_file(cmake/devmath-config.cmake.in devmath-config.cmake
    INSTALL_DESTINATION "${package}" PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(devmath-config-version.cmake COMPATIBILITY SameMinorVersion)
file(RELATIVE_PATH includes "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/devmath.pc.in devmath.pc @ONLY)

install(DIRECTORY "${made}/include/" TYPE INCLUDE)
install(EXPORT devmath-targets NAMESPACE devmath:: DESTINATION "${package}")
install(FILES cmake/devmath-compilers.cmake "${PROJECT_BINARY_DIR}/devmath-config.cmake"
    "${PROJECT_BINARY_DIR}/devmath-config-version.cmake" DESTINATION "${package}")
install(FILES "${PROJECT_BINARY_DIR}/devmath.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES ../../LICENSE-APACHE ../../LICENSE-MIT DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/devmath")
