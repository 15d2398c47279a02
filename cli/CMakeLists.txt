# Everything but `main`, so that tests can run commands in process.
add_library(shaderpack_cli STATIC)
shaderpack_sources(shaderpack_cli)
get_target_property(sources shaderpack_cli SOURCES)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
set_target_properties(shaderpack_cli PROPERTIES SOURCES "${sources}")
shaderpack_embed(shaderpack_cli starter_files ${CMAKE_CURRENT_SOURCE_DIR}/starter/files)
add_custom_command(OUTPUT build_digest.cpp
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=build_digest.cpp
        "-DINPUTS=$<TARGET_FILE:shaderpack_compiler>;$<TARGET_FILE:shaderpack_validator>;$<TARGET_FILE:shaderpack_renderer>"
        -P ${PROJECT_SOURCE_DIR}/cmake/build_digest.cmake
    DEPENDS shaderpack_compiler shaderpack_validator shaderpack_renderer VERBATIM)
add_library(shaderpack_build_digest STATIC build_digest.cpp)
target_link_libraries(shaderpack_cli PRIVATE shaderpack_build_digest)
target_compile_definitions(shaderpack_cli PRIVATE SHADERPACK_VERSION="${PROJECT_VERSION}")
target_link_libraries(shaderpack_cli PUBLIC shaderpack_lsp shaderpack_preview PRIVATE cereal::cereal CLI11::CLI11 ZLIB::ZLIB)

add_executable(shaderpack main.cpp)
target_link_libraries(shaderpack PRIVATE shaderpack_cli)
if(mimalloc_FOUND)
    # glslang allocates heavily, and from every thread.
    target_link_libraries(shaderpack PRIVATE mimalloc)
endif()
