add_library(shaderpack_preview STATIC)
shaderpack_sources(shaderpack_preview)
shaderpack_embed(shaderpack_preview window_glsl window/*.glsl)
target_link_libraries(shaderpack_preview PUBLIC shaderpack_renderer shaderpack_validator
    PRIVATE PkgConfig::epoxy PkgConfig::imgui glfw_for_preview)
