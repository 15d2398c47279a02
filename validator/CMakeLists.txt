add_library(shaderpack_validator STATIC)
shaderpack_sources(shaderpack_validator)
target_link_libraries(shaderpack_validator
    PUBLIC shaderpack_compiler nlohmann_json::nlohmann_json
    PRIVATE cereal::cereal PkgConfig::liburiparser)
shaderpack_embed(shaderpack_validator rule_files ${PROJECT_SOURCE_DIR}/compiler/findings/catalogue/*.md)
