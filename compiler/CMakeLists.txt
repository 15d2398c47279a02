find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
find_package(glslang REQUIRED)
foreach(part core glsl hlsl msl)
    find_package(spirv_cross_${part} REQUIRED)
endforeach()
find_package(tomlplusplus REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(utf8cpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(minizip REQUIRED IMPORTED_TARGET minizip)
pkg_check_modules(xxhash REQUIRED libxxhash)

add_library(shaderpack_compiler STATIC)
shaderpack_sources(shaderpack_compiler)
shaderpack_embed(shaderpack_compiler target_files ${PROJECT_SOURCE_DIR}/profiles/targets/*.toml)
target_include_directories(shaderpack_compiler SYSTEM PRIVATE ${xxhash_INCLUDE_DIRS})
target_link_libraries(shaderpack_compiler
    PUBLIC fmt::fmt tomlplusplus::tomlplusplus tsl::robin_map Threads::Threads
    PRIVATE glslang::glslang glslang::glslang-default-resource-limits PkgConfig::minizip utf8cpp
            glslang::SPIRV SPIRV-Tools-opt spirv-cross-msl spirv-cross-hlsl)
