#include <algorithm>

#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"

namespace shaderpack {
namespace {

/// Empty where the linker chooses, or it is not a plain number.
std::optional<std::int64_t> location_of(const StageView& fragment, const GlobalVariable& output) {
    const Node location = output.variables.layout_item("location"_sym);
    if (!location) return fragment.outputs.size() == 1 ? std::optional(0) : std::nullopt;
    if (!location.first() || location.first().symbol().kind() != SymbolKind::Integer)
        return std::nullopt;
    return leading_integer(location.first().symbol());
}

std::string buffer_name(const Program& program, int index) {
    return fmt::format("{}{}", program.draws_to_shadows() ? "shadowcolor" : "colortex", index);
}

void check_list(const StageView& fragment, const RenderTargets& targets, Diagnostics& diagnostics) {
    const std::vector<int>& buffers = targets.buffers;
    if (std::ssize(buffers) > fragment.target.limits.draw_buffers) {
        diagnostics.push_back(
            error(Rule::TargetLimit, targets.place,
                  Message("this lists {} buffers, and a program can draw to {} at most",
                          buffers.size(), fragment.target.limits.draw_buffers)));
    }
    for (auto buffer = buffers.begin(); buffer != buffers.end(); ++buffer) {
        if (std::find(buffers.begin(), buffer, *buffer) == buffer) continue;
        diagnostics.push_back(
            warning(Rule::DiscardedOutput, targets.place,
                    Message("this lists `{}` twice, so it is undefined which output reaches it",
                            buffer_name(fragment.program, *buffer))));
    }
}

void report_discarded(const StageView& fragment, const GlobalVariable& output,
                      const StageDirectives& directives, std::size_t buffers) {
    const Site site = fragment.site_of(output);
    const bool is_final = fragment.program.pass == Pass::Final;
    Diagnostic& diagnostic = fragment.report(
        site,
        warning(
            Rule::DiscardedOutput, {},
            Message("the output `{}` is thrown away, because the program draws to only {}",
                    fragment.spelling(site), count_of(buffers, "buffer")),
            is_final ? "`final` draws to the screen alone"
            : directives.targets
                ? "add a buffer for it to the list"
                : "list the buffers in a comment of exactly the form `/* RENDERTARGETS: 0,1 */`"));
    diagnostic.cause = directives.targets || is_final
                           ? "the discarded outputs of " + diagnostic.place.file
                           : "programs with no list of buffers";
    if (directives.targets && !is_final)
        diagnostic.related.push_back({"the buffers are listed here", directives.targets->place});
}

/// Other settings may write the output, so it is a guess.
void offer_shorter_list(Diagnostic& diagnostic, std::size_t kept) {
    const std::string_view line = diagnostic.place.line_text;
    const std::size_t start = line.find(':');
    const std::size_t end = line.find("*/", start);
    if (end == std::string_view::npos) return;
    std::string_view rest = trim(line.substr(start + 1, end - start - 1));
    const bool has_commas = has_text(line, "RENDERTARGETS");
    for (; kept > 0 && !rest.empty(); --kept)
        rest.remove_prefix(has_commas ? std::min(rest.find(',', 1), rest.size()) : 1);
    if (!rest.empty())
        diagnostic.offer("take it off the list", {{on_line_of(diagnostic.place, rest)}},
                         Safety::Unsafe);
}

bool may_be_read(const FrameContext& frame, const FramePlan& plan, TextureId buffer) {
    // The screen shows the first. What Voxy's programs read is listed in a file of its own.
    if (buffer == TextureId{TextureId::Kind::Color, 0} || contains(frame.facts, nullptr) ||
        frame.configuration.pack->environment.has(Mod::Voxy))
        return true;
    return std::ranges::any_of(plan.passes, [&](const PlannedPass& pass) {
        const ProgramFacts& facts = *frame.facts_of(*pass.program);
        return !facts.is_complete ||
               std::ranges::any_of(facts.samplers, [&](const UniformFact& sampler) {
                   return plan.bind(pass, sampler.name).texture == buffer;
               });
    });
}

}  // namespace

void check_fragment_outputs(const StageView& fragment, const StageDirectives& directives,
                            ProgramFacts& facts, Diagnostics& diagnostics) {
    const bool is_final = fragment.program.pass == Pass::Final;
    const std::vector<int> buffers =
        is_final ? std::vector{0} : render_targets(fragment.program, directives);
    std::vector<bool> is_written(buffers.size());
    std::vector<Symbol> discarded;
    bool is_certain = true;

    for (const GlobalVariable& output : fragment.outputs) {
        const auto location = location_of(fragment, output);
        is_certain &= location && !output.declarator.child(NodeKind::ArraySize) &&
                      !output.variables.first().child(NodeKind::ArraySize);
        if (!location) continue;
        if (*location < 0 || *location >= fragment.target.limits.draw_buffers) {
            const Site site = fragment.site_of(output);
            fragment.report(
                site, error(Rule::TargetLimit, {},
                            Message("`{}` is output {}, and the last that a driver has is {}",
                                    fragment.spelling(site), *location,
                                    fragment.target.limits.draw_buffers - 1),
                            "outputs count positions in the RENDERTARGETS list, not buffers"));
        } else if (!fragment.use_of(output.declarator.symbol()).is_written) {
            continue;
        } else if (*location < std::ssize(buffers)) {
            is_written[*location] = true;
        } else {
            report_discarded(fragment, output, directives, buffers.size());
            facts.discards_output = true;
            // With no list, OptiFine gives each output the buffer of its number.
            if (!directives.targets && !is_final) {
                facts.faulty_outputs.push_back({int(*location), std::move(diagnostics.back())});
                diagnostics.pop_back();
            }
            discarded.push_back(output.declarator.symbol());
        }
    }
    check_unset_outputs(fragment, discarded);

    if (!directives.targets || is_final) return;
    check_list(fragment, *directives.targets, diagnostics);
    // A program that writes nothing at all is there to discard, or for its depth or images.
    if (!is_certain || !contains(is_written, true)) return;
    for (std::size_t position = 0; position < buffers.size(); ++position) {
        if (is_written[position]) continue;
        Diagnostic diagnostic =
            warning(Rule::UnwrittenOutput, directives.targets->place,
                    Message("`{}` is listed here, but the program never writes output {}",
                            buffer_name(fragment.program, buffers[position]), position),
                    "the buffer then gets undefined values; write the output, or take the buffer "
                    "off the list");
        // An output that was numbered by its buffer, and not by its position, has both faults.
        if (facts.discards_output)
            diagnostic.cause = "the discarded outputs of " + diagnostic.place.file;
        // Outputs go by position, so only the end of the list can go.
        if (std::find(is_written.begin() + position, is_written.end(), true) == is_written.end())
            offer_shorter_list(diagnostic, position);
        facts.faulty_outputs.push_back({buffers[position], std::move(diagnostic)});
    }
}

void check_faulty_outputs(const FrameContext& frame, const FramePlan& plan,
                          FrameDiagnostics& diagnostics) {
    frame.for_each_program([&](const Program& program, const ProgramFacts& facts) {
        for (const auto& [buffer, diagnostic] : facts.faulty_outputs) {
            Diagnostic& added = diagnostics.emplace_back(&program, diagnostic).second;
            if (may_be_read(frame, plan, {color_kind(program.pass), buffer})) continue;
            added.severity = Severity::Note;
            added.help = fmt::format("nothing reads `{}` under these settings, so it does no harm",
                                     buffer_name(program, buffer));
        }
    });
}

}  // namespace shaderpack
