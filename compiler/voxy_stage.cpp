#include "compiler/voxy_stage.h"

#include <algorithm>

#include "compiler/pack/voxy.h"
#include "compiler/preprocess/origin.h"
#include "compiler/source/text.h"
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

/// The tokens of `head` take the place of as many before the code.
bool add_voxy_code(StageTree& tree, VoxyJson::Code code, std::span<const Symbol> head,
                   SyntaxStore& store, const SourceMap& sources, Diagnostics& diagnostics) {
    std::vector<Symbol> symbols(head.begin(), head.end());
    for (std::uint32_t at = code.begin; at < code.end; ++at)
        symbols.push_back(tree.source->tokens[at].symbol);
    for (Item item : store.parse_all(symbols, tree.keywords)) {
        item.first_token += code.begin - static_cast<std::uint32_t>(head.size());
        tree.items.push_back(item);
        if (!item->error) continue;
        diagnostics.push_back(describe_syntax_error(item, *tree.source, tree.keywords, sources));
        return false;
    }
    return true;
}

bool add_voxy_lists(StageTree& tree, const VoxyJson& json, SyntaxStore& store,
                    Diagnostics& diagnostics) {
    std::string text = json.resources;
    for (const Symbol name : json.uniforms) {
        if (name.kind() == SymbolKind::Identifier)
            text += fmt::format("uniform void {};", name.text());
    }
    const std::span<const Item> items = store.declarations(text);
    tree.items.assign(items.begin(), items.end());
    if (std::ranges::none_of(
            items, [](const Item& item) { return item->error || item->tokens.size() < 2; }))
        return true;
    diagnostics.push_back(error(Rule::InvalidVoxyJson, {tree.file->path()},
                                "`samplers` and `ssbos` do not make valid declarations"));
    return false;
}

}  // namespace

void parse_voxy_stage(ParsedStage& parsed, const Program& program, const ProgramStage& stage,
                      SyntaxStore& store, const SourceMap& sources) {
    const bool is_json = stage.file == program.stages[0].file;

    StageTree tree{
        .stage = stage.stage,
        .version = voxy_glsl_version,
        .profile = "core"_sym,
        .keywords = keywords_of(voxy_glsl_version),
        .source = is_json ? std::make_shared<const Preprocessed>(open_strings(*parsed.source))
                          : parsed.source,
        .file = stage.file->source};
    Diagnostics& diagnostics = parsed.diagnostics;
    std::optional<VoxyJson::Code> code{{0, static_cast<std::uint32_t>(tree.source->tokens.size())}};
    std::span<const Symbol> head;
    if (!is_json) {
        if (!read_voxy_header(tree, sources, diagnostics)) return;
    } else if (const auto json = read_voxy_json(*tree.source, sources, diagnostics); !json) {
        return;
    } else if (stage.stage == Stage::Vertex) {
        if (!add_voxy_lists(tree, *json, store, diagnostics)) return;
        code = json->taa_offset;
        head = store.code("vec2 taaShift()");
    } else {
        code = program.name == "voxy_opaque" ? json->opaque : json->translucent;
        if (!code && program.name == "voxy_opaque") {
            diagnostics.push_back(error(
                Rule::InvalidVoxyJson, {tree.file->path()},
                "Voxy needs a voxy_opaque.glsl beside this file, or `opaquePatchData` in it"));
        }
        if (!code) return;
    }
    if (!code || add_voxy_code(tree, *code, head, store, sources, diagnostics))
        parsed.tree = std::move(tree);
}

}  // namespace shaderpack
