#include "renderer/debug/pixel_history.h"

#include <epoxy/gl.h>

namespace shaderpack {

ivec2 texel_under(ivec2 pixel, ivec2 screen_size, ivec2 target_size) {
    const ivec2 from_bottom(pixel.x, screen_size.y - 1 - pixel.y);
    return (2 * from_bottom + 1) * target_size / (2 * screen_size);
}

std::vector<PixelWrite> PixelHistory::read(const PassRun& run) const {
    const Program& program = *run.program.pass.program;
    const auto is_shadows = [](const Texture* texture) {
        return texture->name().starts_with("shadow");
    };
    if (program.pass == Pass::Shadow || std::ranges::any_of(run.targets, is_shadows)) return {};
    std::vector<const Texture*> textures(run.outputs.begin(), run.outputs.end());
    if (program.draws_geometry) textures.push_back(&session_.buffer("depthtex0"));

    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    const ivec2 screen_size = session_.buffer(std::string(screen_name)).size();
    std::vector<PixelWrite> held;
    for (const Texture* texture : textures) {
        if (texture->size().z > 1 || is_shadows(texture)) continue;
        const ivec2 texel = texel_under(pixel_, screen_size, texture->size());
        const vec4 value = texture->read(texel);
        const int components = texture->name() == screen_name ? 3 : texture->format().components;
        held.push_back({texture->name(),
                        {texel.x, texture->size().y - 1 - texel.y},
                        {texture->format().is_integer() ? Scalar::Int : Scalar::Float,
                         0,
                         {&value.x, &value.x + components}}});
    }
    return held;
}

void PixelHistory::after(const PassRun& run) {
    PixelEvent event{run.program.name, run.fallback_for(), run.program.place().file};
    const std::vector<PixelWrite> held = read(run);
    const bool fills_targets = !run.program.pass.program->draws_geometry;
    bool has_drawn = false;
    for (std::size_t index = 0; index < held.size(); ++index) {
        const auto is_same = [](double a, double b) {
            return a == b || (std::isnan(a) && std::isnan(b));
        };
        const bool has_changed = !std::ranges::equal(held[index].value.components,
                                                     before_[index].value.components, is_same);
        const bool is_target = index < run.targets.size();
        has_drawn |= has_changed || (is_target && fills_targets);
        if (has_changed || is_target) event.writes.push_back(held[index]);
    }
    if (!has_drawn) return;
    for (const GlProgram::Value& uniform : run.program.gl->values) {
        // The rest stand for what the author writes as `gl_ModelViewMatrix` and the like.
        const bool is_authors =
            !uniform.name.starts_with("iris_") && uniform.name != "u_RegionOffset";
        if (is_authors && !run.program.is_stand_in)
            event.uniforms[uniform.name] = ShaderValue::of(run.uniforms.value_for(uniform));
    }
    events_.push_back(std::move(event));
}

}  // namespace shaderpack
