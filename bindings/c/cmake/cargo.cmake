# Runs CARGO with FLAGS, and copies to MADE what it has changed.
cmake_minimum_required(VERSION 3.21)
# Make would hold cargo to one job.
unset(ENV{MAKEFLAGS})
execute_process(
    COMMAND "${CARGO}" build --locked -p device -p devmath-c --message-format=json-render-diagnostics ${FLAGS}
    OUTPUT_VARIABLE messages
    COMMAND_ERROR_IS_FATAL ANY)

string(REGEX MATCH "\"([^\"]*/libdevmath_c\\.a)\"" _ "${messages}")
file(COPY_FILE "${CMAKE_MATCH_1}" "${MADE}/libdevmath_c.a" ONLY_IF_DIFFERENT)

function(copy_generated package to)
    string(REGEX MATCH "\"out_dir\":\"([^\"]*/${package}-[0-9a-f]+/out)\"" _ "${messages}")
    foreach(name IN LISTS ARGN)
        file(COPY_FILE "${CMAKE_MATCH_1}/${name}" "${to}/${name}" ONLY_IF_DIFFERENT)
    endforeach()
endfunction()
copy_generated(device "${MADE}/include" devmath.h)
copy_generated(devmath-c "${MADE}/include" devmath.f90 devmath-clang.ll)
copy_generated(devmath-c "${MADE}" library.ld libm.ld libm-cr.ld)
