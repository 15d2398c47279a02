add_library(shaderpack_lsp STATIC)
shaderpack_sources(shaderpack_lsp)
target_compile_definitions(shaderpack_lsp PRIVATE SHADERPACK_VERSION="${PROJECT_VERSION}")
target_link_libraries(shaderpack_lsp PUBLIC shaderpack_validator)
