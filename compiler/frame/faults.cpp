#include "compiler/frame/faults.h"

#include <algorithm>

#include "compiler/frame/buffers.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// NVIDIA's; no other driver goes as far.
constexpr int longest_side = 32768;

bool is_possible(int side) {
    return side >= 1 && side <= longest_side;
}

class FaultFinder {
public:
    FaultFinder(const FramePlan& plan, FrameDiagnostics& diagnostics)
        : plan_(plan),
          properties_(plan.configuration.properties),
          sources_(plan.configuration.pack->sources),
          diagnostics_(diagnostics) {}

    void check_sizes() {
        if (plan_.meaning_of("noisetex"_sym).kind == TextureId::Kind::Noise)
            check_side("noiseTextureResolution");
        if (plan_.has_shadow_map) check_side("shadowMapResolution");
        for (const auto& [index, extents] : properties_.buffer_sizes) {
            const Resolution screen;
            const TextureId buffer{TextureId::Kind::Color, index};
            const int width = extents[0].pixels(screen.width);
            const int height = extents[1].pixels(screen.height);
            if ((is_possible(width) && is_possible(height)) ||
                !contains(used_buffers(plan_), buffer))
                continue;
            report(
                nullptr, place_of_size(buffer),
                Message("this makes `{}` {}x{}{}, and a side must be from 1 to {}",
                        plan_.name_of(buffer), width, height,
                        extents[0].relative || extents[1].relative ? " on a 1920x1080 screen" : "",
                        longest_side));
        }
    }

    void check_pass(const PlannedPass& pass) {
        const Program& program = *pass.program;
        if (pass.indirect && std::ranges::count(properties_.storage_buffers, pass.indirect->buffer,
                                                &StorageBuffer::index) == 0) {
            report(&program, place_of_value("indirect." + program.name),
                   Message("{} takes its work groups from `bufferObject.{}`, which does not exist",
                           program.name, pass.indirect->buffer));
        }
        for (const TextureId target : pass.targets) {
            if (program.is_voxys() && (target.index < 0 || !exists(target)))
                return report_missing(&program, {program.stages[0].file->source->path()},
                                      "draws to", target);
        }
        if (program.draws_geometry || program.is_compute() || pass.uses.directives == nullptr)
            return;
        if (program.pass == Pass::ShadowComposite) check_shadow_mipmaps(pass);
        const std::optional<RenderTargets>& list = pass.uses.directives->targets;
        if (!list || program.pass == Pass::Final) return;
        if (pass.targets.empty())
            report(&program, list->place, "this lists no buffer, and a full-screen pass needs one");
        for (const TextureId target : pass.targets) {
            if (!exists(target)) return report_missing(&program, list->place, "draws to", target);
            if (!has_one_size(target, pass.targets.front()))
                return report_mixed(pass, list->place, target);
        }
    }

    void check_flips() {
        for (const FlipOverride& flip : properties_.flips) {
            // Only shadowcomp's flips index an array; the others are a set that is used at the end.
            const bool is_shadow = flip.pass.starts_with("shadowcomp");
            const TextureId buffer{color_kind(is_shadow ? Pass::ShadowComposite : Pass::Composite),
                                   flip.buffer};
            const Program* program = plan_.programs.find(flip.pass);
            const bool happens = program != nullptr
                                     ? plan_.find(*program) != nullptr &&
                                           contains(plan_.find(*program)->flips, buffer)
                                     : flip.flip && flip.pass.ends_with("_pre") &&
                                           (!is_shadow || plan_.has_shadow_map);
            if (happens && !exists(buffer))
                report_missing(nullptr, properties_.all.entries[flip.entry].key.place(sources_),
                               "flips", buffer);
        }
    }

private:
    bool exists(TextureId buffer) const { return buffer.index < plan_.count_of(buffer.kind); }

    std::array<Extent, 2> extents_of(TextureId buffer) const {
        const auto given = properties_.buffer_sizes.find(buffer.index);
        return given != properties_.buffer_sizes.end() ? given->second : std::array<Extent, 2>();
    }

    /// In every window: a fixed size that fits one screen stops the pack on the next.
    bool has_one_size(TextureId a, TextureId b) const {
        return a.kind != TextureId::Kind::Color || extents_of(a) == extents_of(b);
    }

    void check_side(const char* name) {
        const ConstDirective* directive = plan_.directives.find(name);
        if (directive == nullptr || is_possible(Extent{directive->numbers[0], false}.pixels(0)))
            return;
        report(nullptr, sources_.place(directive->location, directive->name.size()),
               Message("`{}` is {}, and must be from 1 to {}", directive->name,
                       static_cast<std::int64_t>(directive->numbers[0]), longest_side));
    }

    void check_shadow_mipmaps(const PlannedPass& pass) {
        for (const TextureId buffer : pass.mipmapped) {
            if (exists(buffer)) continue;
            const ConstDirective& directive =
                *pass.directives().find(fmt::format("colortex{}MipmapEnabled", buffer.index));
            report_missing(pass.program, sources_.place(directive.location, 0),
                           "makes shadowcomp build mipmaps of", buffer);
        }
    }

    Place place_of_value(const std::string& key) const {
        const Property* property = properties_.all.find(key);
        return property != nullptr ? property->value.place(sources_) : Place();
    }

    Place place_of_size(TextureId buffer) const {
        Place place = place_of_value("size.buffer." + plan_.name_of(buffer));
        if (place.line > 0 || buffer.index >= std::ssize(legacy_buffer_names)) return place;
        return place_of_value(fmt::format("size.buffer.{}", legacy_buffer_names[buffer.index]));
    }

    void report_mixed(const PlannedPass& pass, const Place& place, TextureId other) {
        const TextureId first = pass.targets.front();
        Diagnostic diagnostic =
            error(Rule::MixedBufferSizes, place,
                  Message("{} draws to `{}` and `{}`, whose sizes differ", pass.program->name,
                          plan_.name_of(first), plan_.name_of(other)),
                  "give them one size, or split the pass in two");
        for (const TextureId buffer : {first, other}) {
            if (const Place size = place_of_size(buffer); size.line > 0)
                diagnostic.related.push_back(
                    {fmt::format("the size of {} is set here", plan_.name_of(buffer)), size});
        }
        diagnostics_.emplace_back(pass.program, std::move(diagnostic));
    }

    void report_missing(const Program* program, const Place& place, const char* verb,
                        TextureId buffer) {
        const int count = plan_.count_of(buffer.kind);
        report(program, place,
               Message("this {} `{}`, but the buffers end at `{}`", verb, plan_.name_of(buffer),
                       plan_.name_of({buffer.kind, count - 1})),
               count == 2 ? "the feature flag HIGHER_SHADOWCOLOR gives eight" : "");
    }

    void report(const Program* program, const Place& place, Message message,
                std::string help = {}) {
        diagnostics_.emplace_back(
            program, error(Rule::ImpossibleBuffer, place, std::move(message), std::move(help)));
    }

    const FramePlan& plan_;
    const ShaderProperties& properties_;
    const SourceMap& sources_;
    FrameDiagnostics& diagnostics_;
};

}  // namespace

void find_frame_faults(const FramePlan& plan, FrameDiagnostics& diagnostics) {
    FaultFinder finder(plan, diagnostics);
    finder.check_sizes();
    for (const PlannedPass& pass : plan.passes) finder.check_pass(pass);
    finder.check_flips();
}

}  // namespace shaderpack
