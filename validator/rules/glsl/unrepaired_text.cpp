#include "compiler/findings/edits.h"
#include "compiler/preprocess/origin.h"
#include "compiler/syntax/shape.h"
#include "validator/rules/glsl/glsl_rules.h"

namespace shaderpack {
namespace {

void check_profile(const StageView& stage, Diagnostics& diagnostics) {
    if (stage.tree.profile != "compatibility"_sym || !stage.target.can(Capability::Repairs) ||
        stage.target.accepts(Construct::CompatibilityProfile))
        return;
    diagnostics.push_back(error(
        Rule::InvalidVersion, place_of_directive(stage.tree.version_location, stage.pack.sources),
        Message("Iris leaves `compatibility` in `{}`, and the driver refuses that profile",
                stage.program.name),
        "remove `compatibility` here; Iris still supplies `gl_Vertex`, `gl_Color` and the two "
        "matrices"));
    Diagnostic& diagnostic = diagnostics.back();
    diagnostic.cause = "the profile of " + stage.program.name;
    // Other programs can have the same line, and need the word.
    if (diagnostic.place.file != stage.tree.file->path()) return;
    for (const std::string_view word : find_whole_word(diagnostic.place.line_text, "compatibility"))
        diagnostic.offer("remove `compatibility`",
                         {remove_word(on_line_of(diagnostic.place, word))}, Safety::Safe);
}

void check_numbers(const StageView& stage) {
    for (std::uint32_t index = 0; index < stage.tree.items.size(); ++index) {
        const Item& item = stage.tree.items[index];
        // Lowering has respelt the numbers, so that glslang goes on to the faults behind them.
        for (std::uint32_t at = 0; item.rewrite != nullptr && at < item->tokens.size(); ++at) {
            if (!item->tokens[at].is_number() || item.origin(at) == no_index) continue;
            const Token* written = &stage.tree.source->tokens[item.origin(at)];
            if (!written->symbol.is_number() ||
                usual_spelling(written->symbol) == written->symbol ||
                item->tokens[at].kind() != SymbolKind::Float)
                continue;
            const bool is_float = written->symbol.kind() == SymbolKind::Float;
            if (is_float && stage.target.accepts(Construct::SuffixWithoutPoint)) continue;
            Diagnostic& diagnostic = stage.report(
                {index, at},
                error(Rule::SyntaxError, {},
                      Message("`{}` is not a number in GLSL", written->symbol.text()),
                      is_float
                          ? fmt::format(
                                "write `{}`; only Iris mends this, and only in its own programs",
                                item->tokens[at].text())
                          : "a whole number that starts with 0 is octal; remove the 0"));
            if (is_float && written->expansion == 0)
                diagnostic.offer(item->tokens[at].text(), Safety::Safe);
        }
    }
}

}  // namespace

void check_unrepaired_text(const StageView& stage, Diagnostics& diagnostics) {
    check_profile(stage, diagnostics);
    if (!stage.target.can(Capability::Repairs) || stage.program.is_voxys()) check_numbers(stage);
}

}  // namespace shaderpack
