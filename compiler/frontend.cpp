#include "compiler/frontend.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/backend/dialect.h"
#include "compiler/findings/edits.h"
#include "compiler/lower/lower.h"
#include "compiler/pack/directive_table.h"
#include "compiler/preprocess/origin.h"
#include "compiler/source/text.h"
#include "compiler/voxy_stage.h"

namespace shaderpack {
namespace {

/// For each file. The first stays, since most other settings differ from it in little.
constexpr std::size_t most_remembered = 12;

/// Reports the oddities that leave text which Iris cannot parse. Returns whether the tokens are
/// still what the author meant.
bool report_fatal_oddities(const Preprocessed& source, const SourceMap& sources,
                           Diagnostics& diagnostics) {
    for (const Oddity& oddity : source.oddities) {
        if (oddity.kind == Oddity::Kind::ByteOrderMark) {
            diagnostics.push_back(
                error(Rule::ByteOrderMark, sources.place(oddity.token.location, 0),
                      "this file starts with a byte-order mark, which Iris cannot read",
                      "save the file as UTF-8 without a byte-order mark (BOM)"));
            offer_without_byte_order_mark(diagnostics.back());
        } else if (oddity.kind == Oddity::Kind::UnclosedArguments) {
            diagnostics.push_back(error(Rule::MacroArguments, {},
                                        Message("the arguments of the macro `{}` are not closed",
                                                oddity.token.symbol.text()),
                                        "the `)` must come before the next directive"));
            point_at(diagnostics.back(), oddity.token, source, sources);
            return false;
        }
    }
    return true;
}

bool report_open_comment(const LexedFile& file, const SourceMap& sources,
                         Diagnostics& diagnostics) {
    if (!file.open_comment) return true;
    diagnostics.push_back(error(Rule::SyntaxError, sources.place(file.open_comment, 2),
                                "this comment is never closed"));
    return false;
}

Hash content_hash(const Preprocessed& source, const Settings& settings) {
    Hash hash = hash_of(std::span(source.tokens), hash_of(std::span(source.expansions)));
    for (const auto* kept : {&source.header, &source.comments}) {
        for (const KeptStep& step : *kept)
            hash = combine(hash, Hash{step.step->location.offset} << 32 | step.next_token);
    }
    for (const Oddity& oddity : source.oddities) {
        if (oddity.kind == Oddity::Kind::ByteOrderMark)
            hash = combine(hash, oddity.token.location.offset);
    }
    // A `const` option inside a comment has no tokens.
    for (const Setting& setting : settings) {
        if (find_directive_name(setting.option) != nullptr &&
            contains(source.options, setting.option))
            hash = combine(hash, Hash{setting.option.id()} << 32 | setting.value.id());
    }
    return hash;
}

/// voxy.json can hold the code of three stages.
std::pair<const GraphFile*, Hash> key_of(const Program& program, const ProgramStage& stage) {
    return {stage.file,
            program.is_voxys() && stage.stage == Stage::Fragment ? hash_of(program.name) : 0};
}

}  // namespace

ParsedProgram Frontend::parse(const Configuration& configuration, const Settings& settings,
                              const Program& program) {
    ParsedProgram parsed;
    for (const ProgramStage& stage : program.stages) {
        std::vector<Remembered>& known = stages_[key_of(program, stage)];
        const auto same = std::find_if(known.begin(), known.end(), [&](const Remembered& each) {
            return each.macros == configuration.glsl_macros &&
                   each.is_compiled != program.patches.empty() &&
                   agree_on(each.settings, settings, each.stage->source->options);
        });
        if (same != known.end()) {
            parsed.push_back(same->stage);
            continue;
        }
        parsed.push_back(parse_anew(configuration, settings, program, stage));
        if (known.size() == most_remembered) known.erase(known.begin() + 1);
        known.push_back(
            {settings, configuration.glsl_macros, !program.patches.empty(), parsed.back()});
    }
    return parsed;
}

std::shared_ptr<const ParsedStage> Frontend::parse_anew(const Configuration& configuration,
                                                        const Settings& settings,
                                                        const Program& program,
                                                        const ProgramStage& stage) {
    const SourceMap& sources = configuration.pack->sources;
    const LexedFile& file = *stage.file->lexed;
    auto result = std::make_shared<ParsedStage>();
    result->source = std::make_shared<const Preprocessed>(
        preprocessor_.run({file, configuration.glsl_macros, settings, record_conditions_}));
    result->content =
        combine(content_hash(*result->source, settings), key_of(program, stage).second);
    for (const Remembered& earlier : stages_[key_of(program, stage)]) {
        if (earlier.stage->content != result->content ||
            earlier.is_compiled == program.patches.empty())
            continue;
        auto source = std::move(result->source);
        *result = *earlier.stage;
        result->source = std::move(source);
        return result;
    }
    if (stage.stage >= Stage::Fragment && !program.is_voxys()) {
        result->directives = read_directives(*result->source, program, *configuration.pack,
                                             settings, result->diagnostics);
    }
    // Iris parses only what it compiles.
    if (program.patches.empty()) return result;
    if (!report_open_comment(file, sources, result->diagnostics) ||
        !report_fatal_oddities(*result->source, sources, result->diagnostics))
        return result;
    if (program.is_voxys()) {
        parse_voxy_stage(*result, program, stage, store_, sources);
    } else {
        result->tree = parse_stage(result->source, stage.stage, *file.source, store_, sources,
                                   result->diagnostics);
    }
    const Environment& environment = configuration.pack->environment;
    if (result->tree)
        result->tree->keeps_unused_functions = program.is_voxys() ||
                                               environment.keeps_unused_functions ||
                                               !environment.target.can(Capability::Repairs);
    return result;
}

std::vector<StageTree> Frontend::lower(const ParsedProgram& parsed,
                                       const Configuration& configuration, const Program& program,
                                       const Patch& patch, Diagnostics& diagnostics) {
    std::vector<const StageTree*> trees;
    for (const auto& stage : parsed) {
        if (!stage->tree) return {};
        trees.push_back(&*stage->tree);
    }
    return lower_program(trees, {program, patch, configuration, store_, diagnostics});
}

std::vector<StageTree> Frontend::lower_for_glslang(const ParsedProgram& parsed,
                                                   const Configuration& configuration,
                                                   const Program& program, const Patch& patch,
                                                   Diagnostics& diagnostics) {
    // A rule reports the pass as a whole; what is wrong inside it would only be noise.
    if (program.is_compute() &&
        configuration.pack->environment.target.limits.group_invocations == 0)
        return {};
    std::vector<StageTree> stages = lower(parsed, configuration, program, patch, diagnostics);
    const LoweringContext context{program, patch, configuration, store_, diagnostics};
    for (StageTree& tree : stages) {
        Editor editor(tree, context);
        adapt_to_glslang(editor, Purpose::Verdict);
    }
    return stages;
}

}  // namespace shaderpack
