#include "compiler/cost/pass_buffers.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/pack/sampler_table.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

SamplerScope scope_of(const Program& program) {
    if (program.draws_geometry) return SamplerScope::World;
    if (program.pass == Pass::Shadow) return SamplerScope::ShadowCompute;
    return program.pass == Pass::ShadowComposite ? SamplerScope::ShadowComposite
                                                 : SamplerScope::Fullscreen;
}

/// Empty for a texture that no pass draws to.
std::string buffer_name(const BuiltinSampler& sampler) {
    switch (sampler.texture) {
        case BuiltinTexture::Color: return fmt::format("colortex{}", sampler.index);
        case BuiltinTexture::Depth: return fmt::format("depthtex{}", sampler.index);
        case BuiltinTexture::DistantDepth: return fmt::format("dhDepthTex{}", sampler.index);
        case BuiltinTexture::ShadowDepth:
        case BuiltinTexture::ShadowCompare: return fmt::format("shadowtex{}", sampler.index);
        case BuiltinTexture::ShadowColor: return fmt::format("shadowcolor{}", sampler.index);
        default: return "";
    }
}

class BufferFinder {
public:
    BufferFinder(PassCost& pass, const BatchProgram& program, std::span<const PassCost> earlier)
        : pass_(pass),
          listed_(*program.use.program),
          properties_(program.use.setup->configuration.properties),
          earlier_(earlier) {}

    void add_samplers() {
        for (const std::string& sampler : pass_.samplers) add(sampled_buffer(sampler), true, false);
    }

    void add_storage(const BatchStage& stage) {
        if (stage.module.empty()) {
            for (const std::string& image : stage.outline.images)
                add(image_buffer(image), true, true);
        }
        for (const InterfaceVariable& image : stage.interface.images)
            add(image_buffer(image.name), image.is_read, image.is_written);
        for (const InterfaceVariable& buffer : stage.interface.buffers) {
            if (buffer.type == "storage")
                add(fmt::format("bufferObject.{}", buffer.declared.value_or(0)), buffer.is_read,
                    buffer.is_written);
        }
    }

    void add_targets(const StageDirectives& directives) {
        if (listed_.is_compute()) return;
        if (listed_.pass == Pass::Final) return add("screen", false, true);
        const bool is_shadow = listed_.draws_to_shadows();
        for (const int index : render_targets(listed_, directives))
            add(fmt::format("{}{}", is_shadow ? "shadowcolor" : "colortex", index), false, true);
        if (listed_.draws_geometry)
            add_depth(is_shadow                         ? "shadowtex"
                      : listed_.name.starts_with("dh_") ? "dhDepthTex"
                                                        : "depthtex");
    }

private:
    void add(const std::string& buffer, bool reads, bool writes) {
        if (reads && !buffer.empty()) add_once(pass_.reads, buffer);
        if (writes && !buffer.empty()) add_once(pass_.writes, buffer);
    }

    /// The further depth buffers are copies of the first, taken before the translucent geometry
    /// and, for depthtex2, before the hand.
    void add_depth(const std::string& prefix) {
        constexpr std::string_view without_depth[] = {"gbuffers_skybasic", "gbuffers_skytextured",
                                                      "gbuffers_spidereyes", "gbuffers_weather"};
        if (contains(without_depth, listed_.name)) return;
        add(prefix + '0', false, true);
        if (is_drawn_late(listed_) || listed_.name == "shadow_water") return;
        add(prefix + '1', false, true);
        if (prefix == "depthtex" && listed_.name != "gbuffers_hand") add(prefix + '2', false, true);
    }

    std::string image_buffer(const std::string& name) const {
        if (find_named(std::span(properties_.images), name) != nullptr) return name;
        const BuiltinSampler* built_in = find_builtin_sampler(name);
        return built_in != nullptr && built_in->is_image ? buffer_name(*built_in) : "";
    }

    std::string sampled_buffer(const std::string& sampler) const {
        for (const CustomImage& image : properties_.images) {
            if (image.sampler == sampler) return image.name;
        }
        const bool moves_shadow = sampler == "shadow" && contains(pass_.samplers, "watershadow");
        const BuiltinSampler* built_in =
            find_builtin_sampler(moves_shadow ? "shadowtex1" : sampler);
        const bool is_bound = built_in != nullptr && built_in->bound_in(scope_of(listed_));
        std::string buffer = is_bound ? buffer_name(*built_in) : "";
        if (is_custom(sampler, buffer)) return "";
        return is_bound || scope_of(listed_) != SamplerScope::Fullscreen ? buffer : "colortex0";
    }

    /// A picture stands in for a buffer until a pass of the same stage has drawn to that buffer.
    bool is_custom(const std::string& sampler, const std::string& buffer) const {
        const bool has_lapsed =
            std::any_of(earlier_.begin(), earlier_.end(), [&](const PassCost& each) {
                return texture_stage(each.program->pass) == texture_stage(listed_.pass) &&
                       !each.program->draws_geometry && !each.program->is_compute() &&
                       contains(each.writes, buffer);
            });
        return std::any_of(
            properties_.textures.begin(), properties_.textures.end(),
            [&](const CustomTexture& texture) {
                if (!texture.lowered_name.empty()) return texture.lowered_name == sampler;
                const BuiltinSampler* alias = find_builtin_sampler(texture.sampler);
                const bool names_it =
                    texture.sampler == sampler ||
                    (alias != nullptr && !buffer.empty() && buffer_name(*alias) == buffer);
                return names_it && !has_lapsed &&
                       (texture.stage.empty() || texture.stage == texture_stage(listed_.pass));
            });
    }

    PassCost& pass_;
    const Program& listed_;
    const ShaderProperties& properties_;
    std::span<const PassCost> earlier_;
};

}  // namespace

bool is_drawn_late(const Program& program) {
    constexpr std::string_view names[] = {"dh_water",
                                          "gbuffers_water",
                                          "gbuffers_hand_water",
                                          "gbuffers_weather",
                                          "gbuffers_clouds",
                                          "gbuffers_particles",
                                          "gbuffers_particles_translucent"};
    return contains(names, program.name);
}

bool comes_before(const std::string& a, const std::string& b) {
    const auto key = [](std::string_view name) {
        return std::tuple(name.substr(0, name.find_last_not_of("0123456789") + 1), name.size(),
                          name);
    };
    return key(a) < key(b);
}

void find_buffers(PassCost& pass, const BatchProgram& program, std::span<const PassCost> earlier) {
    BufferFinder finder(pass, program, earlier);
    finder.add_samplers();
    finder.add_targets(program.directives);
    for (const BatchStage* stage : program.stages) finder.add_storage(*stage);
    std::sort(pass.reads.begin(), pass.reads.end(), comes_before);
    std::sort(pass.writes.begin(), pass.writes.end(), comes_before);
}

bool has_shadow_map(std::span<const PassCost> passes, const ShaderProperties& properties) {
    const auto is_shadow = [](const std::string& buffer) {
        return buffer.starts_with("shadowtex") || buffer.starts_with("shadowcolor");
    };
    return properties.flag("shadow.enabled")
        .value_or(std::any_of(passes.begin(), passes.end(), [&](const PassCost& pass) {
            return pass.program->pass != Pass::Shadow &&
                   pass.program->pass != Pass::ShadowComposite &&
                   std::any_of(pass.reads.begin(), pass.reads.end(), is_shadow);
        }));
}

}  // namespace shaderpack
