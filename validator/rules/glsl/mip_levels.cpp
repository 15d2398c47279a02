#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/frame/buffers.h"
#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"

namespace shaderpack {
namespace {

/// Of calls and variables that are followed to find a level.
constexpr int deepest_level = 6;

/// Whether a level may be above 0. What cannot be followed counts as 0.
bool may_be_raised(const StageView& stage, const Declaration& syntax,
                   const StageView::Function* function, Node level, int depth) {
    if (!level || depth > deepest_level) return false;
    const auto is_raised = [&](Node part) {
        return may_be_raised(stage, syntax, function, part, depth + 1);
    };
    switch (level.kind()) {
        case NodeKind::Literal: return parse_number(level.symbol().text()).value_or(0) > 0;
        case NodeKind::Prefix: return false;
        case NodeKind::Initializer:
        case NodeKind::Group: return is_raised(level.first());
        case NodeKind::Conditional:
            return is_raised(level.first().next()) || is_raised(level.first().next().next());
        case NodeKind::Call:
            return level.symbol().kind() != SymbolKind::Type || is_raised(level.first());
        case NodeKind::Binary:
            if (level.symbol() == "*"_k)
                return is_raised(level.first()) && is_raised(level.first().next());
            return is_raised(level.first()) ||
                   (level.symbol() == "+"_k && is_raised(level.first().next()));
        case NodeKind::Name: break;
        default: return true;
    }
    const std::uint32_t local = function != nullptr ? Code{function, level}.name().local : no_index;
    if (local == no_index) {
        const GlobalVariable global = stage.variable(level.symbol());
        if (!global.declarator || !global.variables.has_qualifier("const"_k)) return true;
        return may_be_raised(stage, *stage.tree.items[global.item].syntax, nullptr,
                             global.declarator.child(NodeKind::Initializer), depth + 1);
    }
    if (std::ranges::any_of(function->notes->writes, [&](const Write& write) {
            return write.local == local && syntax.node(write.node).kind() != NodeKind::Call;
        }))
        return true;
    if (const Node parameter = Code{function, level}.parameter()) {
        return std::ranges::any_of(stage.arguments_for(syntax, parameter), [&](const auto& passed) {
            return may_be_raised(stage, *passed.first->syntax, passed.first, passed.second,
                                 depth + 1);
        });
    }
    return is_raised(syntax.node(syntax.names[local].declarator).child(NodeKind::Initializer));
}

/// Where a helper takes both the sampler and the level, each call pairs its own.
void record_read(const StageView& stage, Code sampler, Node level, int depth, ProgramFacts& facts) {
    const StageView::Function* function = sampler.function;
    if (depth < deepest_level && sampler.parameter() && Code{function, level}.parameter()) {
        for (const Code call : stage.calls_of(*function->syntax)) {
            record_read(stage, {call.function, sampler.passed_by(call)},
                        Code{function, level}.passed_by(call), depth + 1, facts);
        }
        return;
    }
    if (!may_be_raised(stage, *function->syntax, function, level, 0)) return;
    for (const Code source : stage.sources_of(sampler)) {
        const Symbol name = source.node.symbol();
        const Token* token = stage.written_token(source.site());
        if (token != nullptr &&
            std::ranges::count(facts.level_reads, name, &UniformFact::name) == 0)
            facts.level_reads.push_back(
                {{token->symbol, stage.tree.source->site_of(*token)}, name});
    }
}

/// Follows which side of each buffer has levels. The loader turns them off when a frame ends.
class BuiltLevels {
public:
    void build(TextureId buffer) { add_once(current_, buffer); }
    void flip(TextureId buffer) {
        const bool had_levels = std::erase(current_, buffer) > 0;
        if (std::erase(other_, buffer) > 0) current_.push_back(buffer);
        if (had_levels) other_.push_back(buffer);
    }
    bool has(TextureId buffer) const { return contains(current_, buffer); }

private:
    std::vector<TextureId> current_;
    std::vector<TextureId> other_;
};

/// Empty if it has levels, or is not a buffer that can lack them.
std::string how_to_build(const FramePlan& plan, const PlannedPass& pass, TextureId buffer,
                         const BuiltLevels& built) {
    using enum TextureId::Kind;
    const std::string name = plan.name_of(buffer);
    if (built.has(buffer)) return "";
    if (buffer.kind == Depth || buffer.kind == StorageImage)
        return "the loader never builds levels of this one; ask for level 0";
    if (buffer.kind == ShadowDepth || buffer.kind == ShadowColor) {
        const bool has_levels =
            buffer.kind == ShadowDepth
                ? describe_buffer(plan, buffer).has_mipmaps
                : plan.directives.last_flag({"generateShadowColorMipmap", name + "Mipmap",
                                             fmt::format("shadowColor{}Mipmap", buffer.index)});
        return has_levels ? "" : fmt::format("add `const bool {}Mipmap = true;`", name);
    }
    if (buffer.kind != Color) return "";
    // Geometry is drawn at several points of the frame.
    if (pass.program->draws_geometry && describe_buffer(plan, buffer).has_mipmaps) return "";
    return fmt::format("add `const bool {}MipmapEnabled = true;` to {}", name,
                       pass.program->draws_geometry || pass.program->is_compute()
                           ? "a full-screen pass that runs before this program"
                           : "this pass's fragment stage");
}

}  // namespace

void record_level_reads(const StageView& stage, ProgramFacts& facts) {
    for (const StageView::Function& function : stage.functions) {
        if (!function.can_run) continue;
        for (const Lookup& lookup : function.notes->lookups) {
            if (lookup.level == no_index) continue;
            record_read(stage, {&function, function.syntax->node(lookup.node).first()},
                        function.syntax->node(lookup.level), 0, facts);
        }
    }
}

void check_mip_levels(const FrameContext& frame, const FramePlan& plan,
                      FrameDiagnostics& diagnostics) {
    if (contains(frame.facts, nullptr)) return;
    BuiltLevels built;
    for (const PlannedPass& pass : plan.passes) {
        for (const TextureId buffer : pass.mipmapped) built.build(buffer);
        for (const UniformFact& read : frame.facts_of(*pass.program)->level_reads) {
            const Binding binding = plan.bind(pass, read.name);
            if (binding.gap != Binding::Gap::None) continue;
            const std::string help = how_to_build(plan, pass, binding.texture, built);
            if (help.empty()) continue;
            diagnostics.emplace_back(
                pass.program,
                warning(Rule::MissingMipmaps, read.place(frame.configuration.pack->sources),
                        Message("this asks for a mip level of `{}`, which has only level 0 here",
                                read.written.text()),
                        help));
            const auto& targets = frame.facts_of(*pass.program)->directives.targets;
            const auto quoted = split(help, '`');
            // Building them takes time, and the author may have meant level 0.
            if (targets && help.ends_with("this pass's fragment stage") &&
                trim(targets->place.line_text).starts_with("/*"))
                diagnostics.back().second.offer(fmt::format("add `{}`", quoted[1]),
                                                {add_line_above(targets->place, quoted[1])},
                                                Safety::Unsafe);
        }
        for (const TextureId buffer : pass.flips) built.flip(buffer);
    }
}

}  // namespace shaderpack
