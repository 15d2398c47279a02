#include "compiler/frame/frame_plan.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

std::vector<TextureId> find_flips(const PlannedPass& pass, const ShaderProperties& properties) {
    std::vector<TextureId> flips = pass.targets;
    for (const FlipOverride& flip : properties.flips) {
        if (flip.pass != pass.program->name) continue;
        const TextureId buffer{color_kind(pass.program->pass), flip.buffer};
        if (flip.flip) {
            flips.push_back(buffer);
        } else {
            std::erase(flips, buffer);
        }
    }
    return flips;
}

void find_blends(PlannedPass& pass, const ShaderProperties& properties) {
    for (const BlendOverride& given : properties.blends) {
        if (given.program != pass.program->name) continue;
        const auto target =
            std::ranges::find(pass.targets, given.buffer.value_or(-1), &TextureId::index);
        if (!given.buffer) {
            pass.blend = given.factors;
        } else if (target != pass.targets.end() && pass.program->draws_geometry) {
            pass.blends_by_output.emplace_back(target - pass.targets.begin(), given.factors);
        }
    }
}

void follow_voxy_json(PlannedPass& pass, const VoxyJson& json) {
    const bool is_opaque = pass.program->name == voxy_draw(false).program;
    for (const int index : is_opaque ? json.opaque_targets : json.translucent_targets)
        pass.targets.push_back({TextureId::Kind::Color, index});
    if (is_opaque) return;
    for (const auto& [output, blend] : json.blends) {
        if (output < 0) {
            pass.blend = blend;
        } else if (output < std::ssize(pass.targets)) {
            pass.blends_by_output.emplace_back(output, blend);
        }
    }
}

}  // namespace

std::array<int, 3> PlannedPass::work_groups(std::array<int, 2> area,
                                            std::array<int, 3> local_size) const {
    const ConstDirective* fixed = directives().find("workGroups");
    const ConstDirective* relative = directives().find("workGroupsRender");
    std::array<int, 3> groups{1, 1, 1};
    for (std::size_t axis = 0; axis < (fixed != nullptr ? 3U : 2U); ++axis) {
        const auto to_cover = [&] {
            const float share =
                relative != nullptr ? static_cast<float>(relative->numbers[axis]) : 1;
            return std::ceil(std::ceil(static_cast<float>(area[axis]) * share) /
                             static_cast<float>(local_size[axis]));
        };
        groups[axis] = static_cast<int>(
            std::clamp<double>(fixed != nullptr ? fixed->numbers[axis] : to_cover(), -2e9, 2e9));
    }
    return groups;
}

std::vector<TextureId> find_mipmapped(const Program& program, const StageDirectives& directives) {
    std::vector<TextureId> buffers;
    for (const ConstDirective& directive : directives.constants) {
        constexpr std::string_view suffix = "MipmapEnabled";
        if (!directive.name.ends_with(suffix)) continue;
        const auto index =
            color_buffer_index(directive.name.substr(0, directive.name.size() - suffix.size()));
        if (!index) continue;
        // shadowcomp takes the number of a colortex for that of a shadowcolor.
        const TextureId buffer{color_kind(program.pass), *index};
        std::erase(buffers, buffer);
        if (directive.numbers[0] != 0) buffers.push_back(buffer);
    }
    return buffers;
}

bool names_shadow_map(Symbol name) {
    const BuiltinSampler* sampler = builtin_sampler(name);
    return sampler != nullptr && sampler->texture >= BuiltinTexture::ShadowDepth &&
           sampler->texture <= BuiltinTexture::ShadowColor;
}

bool can_ask_for_shadow_map(const Program& program) {
    return !program.draws_to_shadows() && program.pass != Pass::Setup && !program.patches.empty();
}

FramePlan::FramePlan(const Arrangement& configured, const ProgramSet& set,
                     std::vector<ProgramUses> uses)
    : configuration(configured), programs(set) {
    const auto uses_of = [&](const Program& program) -> ProgramUses& {
        return uses[&program - set.programs.data()];
    };
    for (const Program* program : directive_order(set)) {
        if (const StageDirectives* own = uses_of(*program).directives) directives.add(*own);
    }
    name_custom_textures();

    const std::optional<bool> shadows_wanted = configured.properties.flag("shadow.enabled");
    has_shadow_map =
        shadows_wanted == true || std::ranges::any_of(set.programs, [&](const Program& program) {
            return can_ask_for_shadow_map(program) &&
                   std::ranges::any_of(uses_of(program).samplers, names_shadow_map);
        });
    draws_shadows = has_shadow_map && shadows_wanted != false;

    const bool has_final = set.find("final") != nullptr;
    passes.reserve(set.programs.size());
    for (const Program& program : set.programs) {
        if (program.patches.empty() || (program.is_voxys() && !uses_of(program).voxy) ||
            (program.draws_to_shadows() && !draws_shadows) ||
            (program.pass == Pass::Final && !has_final))
            continue;
        PlannedPass pass = plan_pass(program, std::move(uses_of(program)));
        // Only a flip ends a picture's turn: not a draw that cancels its flip, nor a `_pre` one.
        if (!passes.empty() && !program.draws_geometry &&
            texture_stage(passes.back().program->pass) == texture_stage(program.pass)) {
            pass.lapsed = passes.back().lapsed;
            for (const TextureId flipped : passes.back().flips) pass.lapsed.set(flipped.index);
        }
        passes.push_back(std::move(pass));
    }
}

PlannedPass FramePlan::plan_pass(const Program& program, ProgramUses uses) const {
    const ShaderProperties& properties = configuration.properties;
    PlannedPass pass{&program, std::move(uses)};
    if (program.is_compute()) {
        // With no storage buffer at all, Iris dispatches as if the key were not there.
        const auto pointer = properties.indirect.find(program.name);
        if (pointer != properties.indirect.end() && !properties.storage_buffers.empty())
            pass.indirect = pointer->second;
        return pass;
    }
    if (program.is_voxys()) {
        follow_voxy_json(pass, *pass.uses.voxy);
        return pass;
    }
    if (!program.draws_geometry && pass.uses.directives != nullptr)
        pass.mipmapped = find_mipmapped(program, *pass.uses.directives);
    if (program.pass == Pass::Final) {
        pass.targets = {{TextureId::Kind::Screen}};
        return pass;
    }

    const TextureId::Kind kind = color_kind(program.pass);
    const StageDirectives none;
    std::vector<int> indices =
        render_targets(program, pass.uses.directives != nullptr ? *pass.uses.directives : none);
    const auto is_missing = [&](int index) { return index >= count_of(kind); };
    if (program.pass == Pass::Shadow && std::ranges::any_of(indices, is_missing)) indices = {0, 1};
    for (const int index : indices) pass.targets.push_back({kind, index});
    find_blends(pass, properties);
    if (program.draws_geometry) return pass;

    pass.flips = find_flips(pass, properties);
    if (const auto scale = properties.scales.find(program.name); scale != properties.scales.end())
        pass.viewport = scale->second;
    return pass;
}

const PlannedPass* FramePlan::find(const Program& program) const {
    const auto pass = std::ranges::find(passes, &program, &PlannedPass::program);
    return pass != passes.end() ? &*pass : nullptr;
}

std::string FramePlan::name_of(TextureId texture) const {
    using enum TextureId::Kind;
    const ShaderProperties& properties = configuration.properties;
    switch (texture.kind) {
        case Color: return fmt::format("colortex{}", texture.index);
        case Depth: return fmt::format("depthtex{}", texture.index);
        case DistantDepth: return fmt::format("dhDepthTex{}", texture.index);
        case VoxyDepth: return texture.index == 0 ? "vxDepthTexOpaque" : "vxDepthTexTrans";
        case ShadowDepth: return fmt::format("shadowtex{}", texture.index);
        case ShadowColor: return fmt::format("shadowcolor{}", texture.index);
        case Custom:
            return properties.all.entries[properties.textures[texture.index].entry].key.text();
        case Noise: return "noisetex";
        case StorageImage: return properties.images[texture.index].name;
        case Storage: return fmt::format("bufferObject.{}", texture.index);
        case Screen: return "screen";
        default: return "";
    }
}

int FramePlan::count_of(TextureId::Kind kind) const {
    const Pack& pack = *configuration.pack;
    if (kind == TextureId::Kind::Color) return pack.environment.color_buffers();
    return pack.declares_feature("HIGHER_SHADOWCOLOR") ? 8 : 2;
}

bool FramePlan::filters_in_hardware(int index) const {
    return directives.last_flag({"shadowHardwareFiltering", index == 0
                                                                ? "shadowHardwareFiltering0"
                                                                : "shadowHardwareFiltering1"});
}

}  // namespace shaderpack
