#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"
#include "validator/rules/glsl/variation.h"

namespace shaderpack {
namespace {

bool is_input(const StageView& stage, Symbol name) {
    const std::uint32_t item = stage.use_of(name).item;
    return item != no_index && stage.tree.items[item]->storage == "in"_k;
}

/// The game's faces are flat, and each has one block, one sprite and one tint.
bool differs_over_a_face(Symbol attribute) {
    const std::string name = to_lower(attribute.text());
    return std::ranges::none_of(std::array{"normal", "tangent", "entity", "midtex", "color"},
                                [&](const char* part) { return has_text(name, part); });
}

bool is_lookup(Code call) {
    return call.node.symbol().text().starts_with("texture");
}

class DerivativeCheck {
public:
    DerivativeCheck(std::span<const StageView> stages, const StageDirectives& directives)
        : stage_(stages.back()),
          vertex_(stages.size() == 2 ? &stages.front() : nullptr),
          over_face_(stages.front(),
                     [this](Symbol name) {
                         return is_input(*vertex_, name) && differs_over_a_face(name);
                     }),
          over_pixels_(stage_, [this](Symbol name) { return differs_between_pixels(name); }),
          over_surface_(stage_,
                        [this](Symbol name) {
                            return name != "gl_FragCoord"_sym && differs_between_pixels(name);
                        }),
          over_picture_(stage_, [](Symbol name) { return builtin_sampler(name) != nullptr; }),
          // Entities, the sky and the like have textures of one level.
          has_atlases_(std::ranges::count(stage_.program.patches, Patch::Family::Sodium,
                                          &Patch::family) > 0) {
        if (!stage_.program.draws_geometry) mipmapped_ = find_mipmapped(stage_.program, directives);
    }

    void run() {
        for (const StageView::Function& function : stage_.functions) {
            if (!function.can_run) continue;
            for (const Lookup& lookup : function.notes->lookups) {
                const Code call{&function, function.syntax->node(lookup.node)};
                const Node first = call.node.first();
                if (lookup.kind == Lookup::Kind::Derivative) {
                    check(call, {});
                } else if (lookup.kind == Lookup::Kind::ChoosesLevel && first.next() &&
                           (has_atlases_ ||
                            (!mipmapped_.empty() && !is_input(stage_, first.next().symbol())))) {
                    // A pass that reads its own pixel of a buffer gets level 0.
                    check(call, first);
                }
            }
        }
    }

private:
    bool differs_between_pixels(Symbol name) {
        if (name == "gl_FragCoord"_sym) return true;
        if (!is_input(stage_, name) ||
            contains(stage_.tree.items[stage_.use_of(name).item]->tokens, "flat"_k))
            return false;
        const auto [entry, is_new] = inputs_.try_emplace(name, true);
        if (is_new && vertex_ != nullptr && vertex_->use_of(name).is_written)
            entry->second = over_face_.varies(name);
        return entry->second;
    }

    bool has_levels(Code sampler) const {
        return std::ranges::any_of(stage_.sources_of(sampler), [&](Code source) {
            const BuiltinSampler* known = builtin_sampler(source.node.symbol());
            if (known == nullptr) return false;
            if (known->texture == BuiltinTexture::Color)
                return contains(mipmapped_, TextureId{TextureId::Kind::Color, known->index});
            return has_atlases_ && (known->texture == BuiltinTexture::Albedo ||
                                    known->texture == BuiltinTexture::Normals ||
                                    known->texture == BuiltinTexture::Specular);
        });
    }

    /// As for a bloom's tiles or a lower resolution. Such a region has a margin, or ends the
    /// picture.
    bool keeps_to_a_region(Code condition) {
        return !over_picture_.varies(condition) &&
               !(stage_.program.draws_geometry && over_surface_.varies(condition));
    }

    /// Neighbours leave a loop at different turns all over a surface. At a branch they part only
    /// along an edge, so that is a note.
    void check(Code call, Node sampler) {
        for (const bool in_loop : {true, false}) {
            visited_.clear();
            if (trace(call, call, sampler, in_loop)) return;
        }
    }

    /// Looks for a divergent condition around `here`, and then around the calls that lead to it.
    /// `sampler` is none once it is known to have levels.
    bool trace(Code call, Code here, Node sampler, bool in_loop) {
        const StageView::Function* function = here.function;
        if (sampler && !has_levels({function, sampler})) return false;

        for (const Guard& guard : guards_of(here)) {
            if (guard.ends_loop != in_loop || !over_pixels_.varies({function, guard.condition}))
                continue;
            if (keeps_to_a_region({function, guard.condition}) &&
                (!in_loop || (is_lookup(call) && !stage_.program.draws_geometry)))
                continue;
            report(call, {function, guard.condition}, in_loop);
            return true;
        }
        if (contains(visited_, function)) return false;
        visited_.push_back(function);
        return std::ranges::any_of(stage_.calls_of(*function->syntax), [&](Code outer) {
            return trace(call, outer, sampler ? Code{function, sampler}.passed_by(outer) : Node(),
                         in_loop);
        });
    }

    void report(Code call, Code condition, bool in_loop) {
        const Code value{call.function,
                         is_lookup(call) ? call.node.first().next() : call.node.first()};
        if (contains(reported_, condition.site()) || stage_.written_token(call.site()) == nullptr ||
            !over_pixels_.varies(value))
            return;
        reported_.push_back(condition.site());
        Diagnostic& diagnostic = stage_.report(
            call.site(),
            warning(Rule::DivergentDerivative, {},
                    Message("`{}` {} where neighbouring pixels may have gone another way",
                            stage_.spelling(call.site()),
                            is_lookup(call) ? "chooses a mip level" : "takes a derivative"),
                    is_lookup(call)
                        ? "the level is then undefined; use `textureGrad` with derivatives "
                          "taken before the branch or loop, or `textureLod`"
                        : "its result is then undefined; take it before the branch or loop"));
        if (!in_loop) diagnostic.severity = Severity::Note;
        stage_.relate(diagnostic, condition.site(), "this differs from pixel to pixel");
    }

    const StageView& stage_;
    const StageView* vertex_;  ///< Null if another stage comes between.
    Variation over_face_;
    Variation over_pixels_;
    Variation over_surface_;
    Variation over_picture_;
    bool has_atlases_;
    std::vector<TextureId> mipmapped_;
    std::map<Symbol, bool> inputs_;
    std::vector<const StageView::Function*> visited_;
    std::vector<Site> reported_;  ///< One finding for each condition.
};

}  // namespace

void check_divergent_derivatives(std::span<const StageView> stages,
                                 const StageDirectives& directives) {
    DerivativeCheck(stages, directives).run();
}

}  // namespace shaderpack
