# Adds what only the user's own compilers can make, from the sources in the directory `includes`.
# The other arguments are the targets of the shared and the static library.
function(devmath_suit_compilers includes)
    set(made "${CMAKE_BINARY_DIR}/devmath-made")
    file(MAKE_DIRECTORY "${made}")

    foreach(language C CXX)
        if(NOT CMAKE_${language}_COMPILER_ID STREQUAL Clang OR CMAKE_${language}_COMPILER_VERSION VERSION_LESS 15)
            continue()
        endif()
        set(bitcode "${made}/devmath-${language}.bc")
        if(NOT TARGET devmath_bitcode_${language})
            set(triple ${CMAKE_${language}_COMPILER_TARGET})
            list(TRANSFORM triple PREPEND --target=)
            add_custom_command(
                OUTPUT "${bitcode}"
                COMMAND "${CMAKE_${language}_COMPILER}" ${triple} -c -emit-llvm -Wno-override-module
                        "${includes}/devmath-clang.ll" -o "${bitcode}"
                DEPENDS "${includes}/devmath-clang.ll"
                VERBATIM)
            add_custom_target(devmath_bitcode_${language} DEPENDS "${bitcode}")
            add_dependencies(devmath_bitcode_${language} devmath::header)
        endif()
        set(options "SHELL:-DDEVMATH_CLANG_BITCODE -Xclang -mlink-builtin-bitcode -Xclang \"${bitcode}\"")
        foreach(target IN LISTS ARGN)
            add_dependencies(${target} devmath_bitcode_${language})
            target_compile_options(${target} INTERFACE "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:${language}>:${options}>>")
        endforeach()
    endforeach()

    if(CMAKE_Fortran_COMPILER_LOADED AND NOT TARGET devmath_fortran)
        add_library(devmath_fortran STATIC EXCLUDE_FROM_ALL "${includes}/devmath.f90")
        add_library(devmath::fortran ALIAS devmath_fortran)
        set_target_properties(devmath_fortran PROPERTIES Fortran_MODULE_DIRECTORY "${made}" POSITION_INDEPENDENT_CODE ON)
        target_include_directories(devmath_fortran INTERFACE "${made}")
        target_link_libraries(devmath_fortran PUBLIC devmath::devmath)
        # With these, each vector form of a wrapper is one jump to the library's.
        target_compile_options(devmath_fortran PRIVATE "$<$<Fortran_COMPILER_ID:GNU>:-O3;-fno-tree-vrp>")
    endif()
endfunction()
