#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"
#include "validator/rules/glsl/loader_names.h"

namespace shaderpack {
namespace {

/// Whether any code of the pack reads it, under any settings. A buffer that only a switched-off
/// effect reads is no mistake.
bool is_ever_read(const FramePlan& plan, TextureId buffer) {
    const ReadNames& read = plan.configuration.pack->read_names();
    const auto is_read = [&](const std::string& name) {
        return !name.empty() && read.in_code(Symbol::intern(name));
    };
    if (buffer.kind == TextureId::Kind::StorageImage) {
        const CustomImage& image = plan.configuration.properties.images[buffer.index];
        return is_read(image.name) || is_read(image.sampler);
    }
    const BuiltinTexture kind =
        buffer.kind == TextureId::Kind::Color ? BuiltinTexture::Color : BuiltinTexture::ShadowColor;
    return buffer.index == 0 ||
           std::ranges::any_of(builtin_samplers(), [&](const BuiltinSampler& sampler) {
               return sampler.texture == kind && sampler.index == buffer.index &&
                      is_read(sampler.name);
           });
}

}  // namespace

void check_unread_buffers(const FrameContext& frame, const FramePlan& plan,
                          FrameDiagnostics& diagnostics) {
    // A read of the wrong buffer or name is the likelier cause, and has been reported.
    if (contains(frame.facts, nullptr) || std::ranges::any_of(diagnostics, [](const auto& each) {
            return each.second.rule == Rule::UnwrittenBuffer ||
                   each.second.rule == Rule::UnboundSampler ||
                   each.second.severity == Severity::Error;
        }))
        return;
    const Pack& pack = *frame.configuration.pack;
    std::map<TextureId, bool> known;
    const auto is_unread = [&](TextureId buffer) {
        if (!buffer.is_color() && buffer.kind != TextureId::Kind::StorageImage) return false;
        const auto [entry, is_new] = known.try_emplace(buffer);
        if (is_new) entry->second = !is_ever_read(plan, buffer);
        return entry->second;
    };
    std::vector<TextureId> reported;
    const auto report = [&](const PlannedPass& pass, TextureId buffer, const Place& place,
                            bool is_all_lost) {
        if (!is_unread(buffer) || contains(reported, buffer)) return;
        reported.push_back(buffer);
        diagnostics.emplace_back(
            pass.program,
            (is_all_lost ? warning : note)(
                Rule::UnreadBuffer, place,
                Message("`{}` is written, but nothing in the pack reads it", plan.name_of(buffer)),
                is_all_lost ? "all that this pass draws is lost; read the buffer in a later pass, "
                              "or remove this one"
                            : "leave it out to save its memory and the time to write it"));
    };
    for (const PlannedPass& pass : plan.passes) {
        const ProgramFacts& facts = *frame.facts_of(*pass.program);
        bool has_other_effect = pass.program->draws_geometry || !facts.storage_blocks.empty();
        for (const UniformFact& image : facts.samplers) {
            if (opaque_kind(image.type) != Opaque::Image) continue;
            has_other_effect = true;
            report(pass, plan.meaning_of(image.name), image.place(pack.sources), false);
        }
        if (!facts.directives.targets || pass.program->is_voxys()) continue;
        const bool is_all_lost = !has_other_effect && std::ranges::all_of(pass.targets, is_unread);
        for (const TextureId target : pass.targets)
            report(pass, target, facts.directives.targets->place, is_all_lost);
    }
}

}  // namespace shaderpack
