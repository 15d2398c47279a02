find_package(Catch2 REQUIRED)
include(Catch)
pkg_check_modules(libwebpdemux REQUIRED IMPORTED_TARGET libwebpdemux)

add_executable(shaderpack_tests)
shaderpack_sources(shaderpack_tests)
get_target_property(sources shaderpack_tests SOURCES)
list(FILTER sources EXCLUDE REGEX "/benchmarks/[^/]*$")
set_target_properties(shaderpack_tests PROPERTIES SOURCES "${sources}")
# clang-tidy sees the fuzzer's entry points here too; only the `fuzz` preset calls them.
target_compile_definitions(shaderpack_tests PRIVATE SHADERPACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    TRIMS_BUILT_INS=$<BOOL:${trims_built_ins}>)
# Only the window's tests start the program itself.
target_compile_definitions(shaderpack_tests PRIVATE SHADERPACK_PROGRAM="$<TARGET_FILE:shaderpack>")
add_dependencies(shaderpack_tests shaderpack)
target_link_libraries(shaderpack_tests PRIVATE shaderpack_cli PkgConfig::libwebpdemux PkgConfig::minizip PkgConfig::libdeflate PkgConfig::liblz4
    Catch2::Catch2WithMain)
# Catch2's header costs more than most test files, and optimising assertions gains nothing.
set_target_properties(shaderpack_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 8)
if(NOT MSVC)
    target_compile_options(shaderpack_tests PRIVATE -O0)
endif()
# Catch2 2 passes a name that matches no test, as when CMake has split one at a semicolon.
catch_discover_tests(shaderpack_tests PROPERTIES FAIL_REGULAR_EXPRESSION "No test cases matched")
add_test(NAME "a failed or killed write loses nothing"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/failed_writes.sh $<TARGET_FILE:shaderpack>)
add_test(NAME "a pass that takes too long ends the command"
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/slow_pass.sh $<TARGET_FILE:shaderpack>)

add_test(NAME "an interrupt leaves no litter, and a watch outlives its folder"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/interruptions.sh $<TARGET_FILE:shaderpack>)

if(NOT WIN32)
    add_executable(worlds_benchmark benchmarks/worlds.cpp renderer/save/save_writer.cpp)
    target_link_libraries(worlds_benchmark PRIVATE shaderpack_renderer CLI11::CLI11 ZLIB::ZLIB $<TARGET_NAME_IF_EXISTS:mimalloc>)
endif()

if(SHADERPACK_FUZZ)
    add_executable(shaderpack_fuzz fuzz/libfuzzer.cpp fuzz/parsers.cpp fuzz/save_parsers.cpp
        fuzz/asset_parsers.cpp fuzz/file_parsers.cpp renderer/assets/made_assets.cpp
        renderer/save/save_writer.cpp support/test_pack.cpp support/tool.cpp)
    target_link_libraries(shaderpack_fuzz PRIVATE shaderpack_cli PkgConfig::minizip)
    target_link_options(shaderpack_fuzz PRIVATE -fsanitize=fuzzer)
endif()

if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME "lsp serves Neovim" WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/editors
        COMMAND nvim --headless --clean -n -c "luafile lsp_neovim.lua")
    set_tests_properties("lsp serves Neovim" PROPERTIES ENVIRONMENT SHADERPACK=$<TARGET_FILE:shaderpack>)
endif()
