cmake_minimum_required(VERSION 3.25)
project(shaderpack VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(BUILD_TESTING "Build the tests" ON)

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

if(LIBRARY_SOURCES)
    include(cmake/windows/libraries.cmake)
else()
    include(cmake/libraries.cmake)
endif()
include(cmake/components.cmake)

add_subdirectory(compiler)
add_subdirectory(validator)
add_subdirectory(renderer)
add_subdirectory(cli)
include(cmake/install.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(shaderpack/tools snell_tools)
endif()
