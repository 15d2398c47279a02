add_library(shaderpack_compiler STATIC)
shaderpack_sources(shaderpack_compiler)
shaderpack_embed(shaderpack_compiler target_files ${PROJECT_SOURCE_DIR}/profiles/targets/*.toml)
shaderpack_embed(shaderpack_compiler loader_files ${PROJECT_SOURCE_DIR}/profiles/loaders/*.toml)
shaderpack_embed(shaderpack_compiler game_data_files game/data/*.txt)
target_include_directories(shaderpack_compiler SYSTEM PRIVATE ${xxhash_INCLUDE_DIRS})
target_link_libraries(shaderpack_compiler
    PUBLIC fmt::fmt tomlplusplus::tomlplusplus tsl::robin_map Threads::Threads
    PRIVATE glslang::glslang glslang::glslang-default-resource-limits PkgConfig::minizip utf8cpp
            glslang::SPIRV SPIRV-Tools-opt spirv-cross-msl spirv-cross-hlsl PkgConfig::stb)
include(${PROJECT_SOURCE_DIR}/cmake/glslang_hook.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/rule_list.cmake)
shaderpack_rule_list(shaderpack_compiler ${CMAKE_CURRENT_SOURCE_DIR}/findings/catalogue)
