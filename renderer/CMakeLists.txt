add_library(shaderpack_renderer STATIC)
shaderpack_sources(shaderpack_renderer)
shaderpack_embed(shaderpack_renderer builtin_scenes scene/builtin/*.toml)
shaderpack_embed(shaderpack_renderer renderer_glsl glsl/*.glsl)
target_link_libraries(shaderpack_renderer PUBLIC shaderpack_compiler glm::glm PRIVATE PkgConfig::epoxy PkgConfig::libdeflate PkgConfig::liblz4
    PkgConfig::stb PkgConfig::libwebp PkgConfig::libwebpmux PNG::PNG cereal::cereal nlohmann_json::nlohmann_json)
