#include "compiler/instrument/runtime.h"

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"
#include "compiler/syntax/live_code.h"
#include "compiler/syntax/names.h"

namespace shaderpack {
namespace {

bool may_write_storage(const Declaration& declaration, Node node, const GlobalScope& scope) {
    const auto is_in_buffer = [&](Node expression) {
        const Declaration* block = global_behind(declaration, expression, scope);
        return block != nullptr && block->storage == "buffer"_k &&
               !block->root().has_qualifier("readonly"_k);
    };
    const Symbol token = node.symbol();
    if (node.kind() == NodeKind::Assignment || token == "++"_k || token == "--"_k)
        return is_in_buffer(node.first());
    if (node.kind() != NodeKind::Call || token.kind() == SymbolKind::Type) return false;
    if (token == "imageStore"_sym || token.text().starts_with("imageAtomic")) return true;
    if (is_built_in_function(token) && !token.text().starts_with("atomic")) return false;
    for (const Node argument : node) {
        if (is_in_buffer(argument)) return true;
    }
    return false;
}

}  // namespace

bool is_mentioned(const StageTree& tree, Symbol name) {
    return std::ranges::any_of(tree.items,
                               [&](const Item& item) { return item->mentions_name(name); });
}

std::string runtime_glsl(std::string_view name) {
    std::string code;
    for (const std::string_view line : split(find_named(instrument_glsl(), name)->text, '\n')) {
        if (!trim(line).starts_with("//")) code.append(line.substr(0, line.find("//"))) += '\n';
    }
    return code;
}

void add_first(StageTree& tree, std::string_view code, SyntaxStore& store) {
    const std::span<const Item> items = store.declarations(code);
    tree.items.insert(tree.items.begin(), items.begin(), items.end());
}

void add_last(StageTree& tree, std::string_view code, SyntaxStore& store) {
    const std::span<const Item> items = store.declarations(code);
    tree.items.insert(tree.items.end(), items.begin(), items.end());
}

StageTree companion_of(const StageTree& tree, std::string code, bool skips_hidden,
                       SyntaxStore& store) {
    StageTree companion{.stage = tree.stage,
                        .version = tree.version,
                        .profile = tree.profile,
                        .source = tree.source,
                        .file = tree.file};
    const auto enable = [&](std::string_view name) {
        companion.extensions.push_back({Symbol::intern(name), "enable"_sym});
    };
    enable("GL_ARB_shader_storage_buffer_object");
    enable("GL_ARB_shading_language_420pack");
    if (tree.stage == Stage::Compute) enable("GL_ARB_compute_shader");
    if (tree.stage == Stage::TessControl || tree.stage == Stage::TessEvaluation)
        enable("GL_ARB_tessellation_shader");
    if (skips_hidden && tree.stage == Stage::Fragment && !is_mentioned(tree, "gl_FragDepth"_sym)) {
        enable("GL_ARB_shader_image_load_store");
        code.insert(0, "layout(early_fragment_tests) in;");
    }
    add_last(companion, code, store);
    return companion;
}

void frame_main(const Declaration& main, std::string_view first, std::string_view last,
                Edits& edits, SyntaxStore& store) {
    const Node body = main.root().child(NodeKind::Block);
    edits.replace({body.first_token(), body.first_token() + 1},
                  store.code(fmt::format("{{ {}", first)));
    edits.replace({body.end_token() - 1, body.end_token()}, store.code(fmt::format("{} }}", last)));
    for (std::uint32_t index = 0; index < main.nodes.size(); ++index) {
        const Node node = main.node(index);
        if (node.kind() == NodeKind::Jump && node.symbol() == "return"_k && !node.first())
            edits.replace(node, store.code(fmt::format("{{ {} return; }}", last)));
    }
}

bool takes_last_parameter(Symbol function) {
    return function != "main"_k && !is_built_in_function(function);
}

void add_last_parameter(const Declaration& declaration, const GlobalScope& scope,
                        std::string_view parameter,
                        const std::function<std::string(Node call)>& argument, Edits& edits,
                        SyntaxStore& store) {
    for (std::uint32_t index = 0; index < declaration.nodes.size(); ++index) {
        const Node node = declaration.node(index);
        if ((node.kind() != NodeKind::Call && node.kind() != NodeKind::Prototype) ||
            !takes_last_parameter(node.symbol()) || scope.overloads_of(node.symbol()).empty())
            continue;
        const auto tokens = std::span(declaration.tokens).first(node.end_token());
        const auto close = static_cast<std::uint32_t>(
            tokens.rend() - std::find(tokens.rbegin(), tokens.rend(), ")"_k) - 1);
        const bool is_void = tokens[close - 1] == "void"_k;
        if (is_void) edits.remove({close - 1, close});
        edits.replace(
            {close, close + 1},
            store.code(fmt::format(
                "{} {})", is_void || tokens[close - 1] == "("_k ? "" : ",",
                node.kind() == NodeKind::Call ? argument(node) : std::string(parameter))));
    }
}

bool writes_storage(std::span<const StageTree> stages) {
    for (const StageTree& tree : stages) {
        const TreeScope scope(tree);
        const LiveCode live(tree);
        for (std::size_t item = 0; item < tree.items.size(); ++item) {
            const Declaration& declaration = *tree.items[item].syntax;
            for (std::uint32_t node = 0; live.has(item) && node < declaration.nodes.size();
                 ++node) {
                if (may_write_storage(declaration, declaration.node(node), scope)) return true;
            }
        }
    }
    return false;
}

const Declaration* global_behind(const Declaration& declaration, Node expression,
                                 const GlobalScope& scope) {
    const Node variable = variable_of(expression);
    return variable && name_at(declaration, variable.token()).local == no_index
               ? scope.declarer_of(variable.symbol())
               : nullptr;
}

}  // namespace shaderpack
