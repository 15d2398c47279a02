# Programs that work out numbers for Snell's shaders and tests. They are not part of the pack.

find_package(fmt REQUIRED)

foreach(tool fit_environment_brdf print_optics_reference)
    add_executable(${tool} ${tool}.cpp)
    target_include_directories(${tool} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${tool} PRIVATE fmt::fmt)
endforeach()

add_test(NAME "Snell's environment fit is within its tolerance" COMMAND fit_environment_brdf)
add_test(NAME "Snell passes its own tests"
    COMMAND shaderpack test ${PROJECT_SOURCE_DIR}/shaderpack --software)
add_test(NAME "Snell is clean for every pair of options on every target"
    COMMAND shaderpack check ${PROJECT_SOURCE_DIR}/shaderpack --sweep=pairs --target all --no-cache)
set_tests_properties("Snell is clean for every pair of options on every target"
    PROPERTIES PASS_REGULAR_EXPRESSION "(^|\n)0 errors, 0 warnings")
foreach(game 1.21.1 1.21.8 26.1)
    add_test(NAME "Snell loads on every target on Minecraft ${game}"
        COMMAND shaderpack check ${PROJECT_SOURCE_DIR}/shaderpack --mc ${game} --target all --no-cache)
endforeach()
