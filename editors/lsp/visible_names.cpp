#include "editors/lsp/visible_names.h"

#include <algorithm>

namespace shaderpack::lsp {
namespace {

/// How many of a stage's tokens come before a place in one of its files, or nothing if the stage
/// takes none from there.
std::optional<std::size_t> tokens_before(const StageTree& tree, const SourceFile& file,
                                         Location place) {
    const Preprocessed& source = *tree.source;
    std::optional<std::size_t> count;
    for (std::size_t at = 0; at < source.tokens.size(); ++at) {
        const Location site = source.site_of(source.tokens[at]);
        if (site < file.start() || site > file.start() + file.text().size()) continue;
        if (site >= place) return at;
        count = at + 1;
    }
    return count;
}

/// Cuts a function off after its last whole statement and closes its blocks, so that it parses.
void add_locals(const StageTree& tree, const Item& item, std::size_t length, SyntaxStore& store,
                std::vector<VisibleName>& names) {
    std::vector<std::size_t> open_blocks;
    std::vector<TokenRange> closed_blocks;
    std::size_t whole = 0;
    int brackets = 0;
    for (std::uint32_t at = 0; at < length; ++at) {
        const Symbol token = item->tokens[at];
        brackets += token == "("_k ? 1 : token == ")"_k ? -1 : 0;
        if (token == "{"_k) open_blocks.push_back(at);
        if (token == "}"_k && !open_blocks.empty()) {
            closed_blocks.push_back({static_cast<std::uint32_t>(open_blocks.back()), at});
            open_blocks.pop_back();
        }
        if (token == "{"_k || token == "}"_k || (token == ";"_k && brackets == 0)) whole = at + 1;
    }
    if (open_blocks.empty()) return;
    std::vector<Symbol> tokens(item->tokens.begin(), item->tokens.begin() + std::ptrdiff_t(whole));
    tokens.insert(tokens.end(), open_blocks.size(), "}"_k);
    const Declaration& mended = store.parse(tokens, tree.keywords);
    for (const Name& name : mended.names) {
        const bool has_ended = std::any_of(
            closed_blocks.begin(), closed_blocks.end(),
            [&](TokenRange block) { return block.begin < name.token && name.token < block.end; });
        if (name.is_declaration() && !has_ended)
            names.push_back({tokens[name.token], name.role, token_of(tree, item, name).location});
    }
}

void add_visible(const StageTree& tree, std::size_t count, SyntaxStore& store,
                 std::vector<VisibleName>& names) {
    for (const Item& item : tree.items) {
        if (item.first_token >= count) break;
        if (item.first_token + item->tokens.size() > count || item->error) {
            add_locals(tree, item, std::min(count - item.first_token, item->tokens.size()), store,
                       names);
            continue;
        }
        for (const Name& name : item->names) {
            if (declares_global(*item.syntax, name) || name.role == Name::Role::DeclaresMember) {
                const Token& token = token_of(tree, item, name);
                names.push_back({token.symbol, name.role, token.location});
            }
        }
    }
}

}  // namespace

std::vector<VisibleName> visible_names(Analysis& analysis, const Cursor& cursor) {
    std::vector<VisibleName> names;
    if (cursor.file == nullptr) return names;
    // The file as written adds what an inactive branch declares.
    std::vector<const StageTree*> trees = {&analysis.stages.as_written(*cursor.file)};
    if (const StageUse* stage = analysis.stage_at(cursor))
        trees.push_back(&analysis.stages.tree_of(*stage));
    for (const StageTree* tree : trees) {
        const auto count =
            tokens_before(*tree, *cursor.file->source, cursor.location_of(cursor.word));
        add_visible(*tree, count.value_or(tree->source->tokens.size()), analysis.stages.store(),
                    names);
    }
    std::reverse(names.begin(), names.end());
    return names;
}

}  // namespace shaderpack::lsp
