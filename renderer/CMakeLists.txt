find_package(glm REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_library(shaderpack_renderer STATIC)
shaderpack_sources(shaderpack_renderer)
shaderpack_embed(shaderpack_renderer builtin_scenes scene/builtin/*.toml)
shaderpack_embed(shaderpack_renderer renderer_glsl glsl/*.glsl)
target_link_libraries(shaderpack_renderer PUBLIC shaderpack_compiler glm::glm PRIVATE PkgConfig::epoxy PkgConfig::stb PNG::PNG)
# Most files here are short, and glm's headers cost more than they do.
set_target_properties(shaderpack_renderer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
