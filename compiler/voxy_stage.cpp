#include "compiler/voxy_stage.h"

#include <algorithm>

#include "compiler/pack/voxy.h"
#include "compiler/preprocess/origin.h"
#include "compiler/preprocess/scanner.h"
#include "compiler/syntax/syntax_error.h"

namespace shaderpack {
namespace {

constexpr int voxy_glsl_version = 460;

/// Voxy's `#version` is far above, and Iris has gathered the pack's `#extension` lines.
bool read_voxy_header(StageTree& tree, const SourceMap& sources, Diagnostics& diagnostics) {
    for (const KeptStep& line : tree.source->header) {
        const std::span<const Token> words = line.file->tokens_of(*line.step);
        if (line.step->kind == Step::Kind::VersionLine) {
            diagnostics.push_back(
                error(Rule::InvalidVersion, place_of_directive(line.step->location, sources),
                      "Voxy pastes this code into a shader that has its own `#version`",
                      "remove this line"));
            return false;
        }
        if (words.size() == 3)
            tree.extensions.push_back({words[0].symbol, words[2].symbol, words[0].location});
    }
    return true;
}

/// Parses some tokens of the tree's source.
bool add_voxy_code(StageTree& tree, VoxyJson::Code code, SyntaxStore& store,
                   const SourceMap& sources, Diagnostics& diagnostics) {
    std::vector<Symbol> symbols;
    for (std::uint32_t at = code.begin; at < code.end; ++at)
        symbols.push_back(tree.source->tokens[at].symbol);
    for (Item item : store.parse_all(symbols, tree.keywords)) {
        item.first_token += code.begin;
        tree.items.push_back(item);
        if (!item->error) continue;
        diagnostics.push_back(describe_syntax_error(item, *tree.source, tree.keywords, sources));
        return false;
    }
    return true;
}

/// Adds the GLSL that the lists stand for, placed at the file's start, and makes `taaOffset` a
/// function. Returns the ranges of both.
std::vector<VoxyJson::Code> write_vertex_stage(const VoxyJson& json, std::vector<Token>& tokens) {
    std::string text = json.resources;
    for (const Symbol name : json.uniforms) {
        if (name.kind() == SymbolKind::Identifier)
            text += fmt::format("uniform void {};", name.text());
    }
    const auto begin = static_cast<std::uint32_t>(tokens.size());
    std::ranges::copy(scan_fragment(text, tokens.front().location), std::back_inserter(tokens));
    std::vector<VoxyJson::Code> ranges = {{begin, static_cast<std::uint32_t>(tokens.size())}};
    if (!json.taa_offset) return ranges;

    // In place of the `{` or `,`, the key, the colon and so on that come before any value.
    const std::array head = {"vec2"_sym, "taaShift"_sym, "("_k, ")"_k};
    const std::uint32_t start =
        std::max<std::uint32_t>(json.taa_offset->begin, head.size()) - head.size();
    for (std::size_t i = 0; i < head.size(); ++i) tokens[start + i].symbol = head[i];
    ranges.push_back({start, json.taa_offset->end});
    return ranges;
}

/// The code of one stage; empty if it has none, or after reporting a fault.
std::vector<VoxyJson::Code> open_voxy_json(StageTree& tree, const Program& program,
                                           const SourceMap& sources, Diagnostics& diagnostics) {
    const auto opened = std::make_shared<Preprocessed>(open_strings(*tree.source));
    tree.source = opened;
    const std::optional<VoxyJson> json = read_voxy_json(*opened, sources, diagnostics);
    if (!json) return {};
    if (tree.stage == Stage::Vertex) return write_vertex_stage(*json, opened->tokens);
    const bool is_opaque = program.name == "voxy_opaque";
    if (const auto& code = is_opaque ? json->opaque : json->translucent) return {*code};
    if (is_opaque)
        diagnostics.push_back(
            error(Rule::InvalidVoxyJson, {tree.file->path()},
                  "Voxy needs a voxy_opaque.glsl beside this file, or `opaquePatchData` in it"));
    return {};
}

}  // namespace

void parse_voxy_stage(ParsedStage& parsed, const Program& program, const ProgramStage& stage,
                      SyntaxStore& store, const SourceMap& sources) {
    StageTree tree{.stage = stage.stage,
                   .version = voxy_glsl_version,
                   .profile = "core"_sym,
                   .keywords = keywords_of(voxy_glsl_version),
                   .source = parsed.source,
                   .file = stage.file->source};
    std::vector<VoxyJson::Code> ranges;
    if (stage.file == program.stages[0].file) {
        ranges = open_voxy_json(tree, program, sources, parsed.diagnostics);
    } else if (read_voxy_header(tree, sources, parsed.diagnostics)) {
        ranges = {{0, static_cast<std::uint32_t>(tree.source->tokens.size())}};
    }
    for (const VoxyJson::Code code : ranges) {
        if (!add_voxy_code(tree, code, store, sources, parsed.diagnostics)) return;
    }
    if (!ranges.empty()) parsed.tree = std::move(tree);
}

}  // namespace shaderpack
