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

/// A function that is cut off after its last whole statement, with its blocks closed so that it
/// parses.
struct CutFunction {
    /// `last` is one more statement, less its `;`.
    CutFunction(const Item& item, std::size_t length, std::span<const Symbol> last = {}) {
        std::vector<std::uint32_t> open_blocks;
        std::size_t whole = 0;
        int brackets = 0;
        for (std::uint32_t at = 0; at < length; ++at) {
            const Symbol token = item->tokens[at];
            brackets += token == "("_k ? 1 : token == ")"_k ? -1 : 0;
            if (token == "{"_k) open_blocks.push_back(at);
            if (token == "}"_k && !open_blocks.empty()) {
                closed_blocks.push_back({open_blocks.back(), at});
                open_blocks.pop_back();
            }
            if (token == "{"_k || token == "}"_k || (token == ";"_k && brackets == 0))
                whole = at + 1;
        }
        if (open_blocks.empty()) return;
        tokens.assign(item->tokens.begin(), item->tokens.begin() + std::ptrdiff_t(whole));
        tokens.insert(tokens.end(), last.begin(), last.end());
        last_end = tokens.size();
        tokens.push_back(";"_k);
        for (auto open = open_blocks.rbegin(); open != open_blocks.rend(); ++open) {
            tokens.push_back("}"_k);
            if (*open > 0 && item->tokens[*open - 1] == "do"_k)
                tokens.insert(tokens.end(), {"while"_k, "("_k, "true"_k, ")"_k, ";"_k});
        }
    }

    std::vector<Symbol> tokens;  ///< Empty if the cut is outside any body.
    std::vector<TokenRange> closed_blocks;
    std::size_t last_end = 0;
};

/// The operand that ends a run of tokens, such as `lights[i].color` or `normalize(a + b)`.
std::span<const Symbol> last_operand(std::span<const Symbol> tokens) {
    std::size_t start = tokens.size();
    for (int depth = 0; start > 0; --start) {
        const Symbol token = tokens[start - 1];
        const Symbol next = start < tokens.size() ? tokens[start] : "."_k;
        const bool closes = token == ")"_k || token == "]"_k;
        const bool is_name =
            token.kind() == SymbolKind::Identifier || token.kind() == SymbolKind::Type;
        const bool goes_on = closes    ? next == "."_k || next == "["_k
                             : is_name ? !next.is_word()
                                       : token == "."_k;
        if (depth == 0 && !goes_on) break;
        depth += closes ? 1 : token == "("_k || token == "["_k ? -1 : 0;
    }
    return tokens.subspan(start);
}

/// The globals of a stage, and then those that its settings leave out of one file.
class EitherScope : public GlobalScope {
public:
    explicit EitherScope(std::span<const StageTree* const> trees) {
        for (const StageTree* tree : trees) scopes_.emplace_back(*tree);
    }

    const Declaration* declarer_of(Symbol name) const override {
        const Declaration* first = scopes_.back().declarer_of(name);
        return first != nullptr ? first : scopes_.front().declarer_of(name);
    }

    std::vector<const Declaration*> overloads_of(Symbol function) const override {
        const auto first = scopes_.back().overloads_of(function);
        return first.empty() ? scopes_.front().overloads_of(function) : first;
    }

private:
    std::vector<TreeScope> scopes_;
};

/// The file as written, which has what an inactive branch declares, and then its stage.
std::vector<const StageTree*> trees_at(Analysis& analysis, const Cursor& cursor) {
    std::vector<const StageTree*> trees = {&analysis.stages.as_written(*cursor.file)};
    if (const StageUse* stage = analysis.stage_at(cursor))
        trees.push_back(&analysis.stages.tree_of(*stage));
    return trees;
}

void add_locals(const StageTree& tree, const Item& item, std::size_t length, SyntaxStore& store,
                std::vector<VisibleName>& names) {
    const CutFunction cut(item, length);
    if (cut.tokens.empty()) return;
    const std::vector<Symbol>& tokens = cut.tokens;
    const std::vector<TokenRange>& closed_blocks = cut.closed_blocks;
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
            if (declares_global(*item.syntax, name)) {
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
    for (const StageTree* tree : trees_at(analysis, cursor)) {
        const auto count =
            tokens_before(*tree, *cursor.file->source, cursor.location_of(cursor.word));
        add_visible(*tree, count.value_or(tree->source->tokens.size()), analysis.stages.store(),
                    names);
    }
    std::reverse(names.begin(), names.end());
    return names;
}

ValueType type_before_dot(Analysis& analysis, const Cursor& cursor) {
    const Location dot = cursor.location_of(cursor.line) + cursor.before().rfind('.');
    const std::vector<const StageTree*> trees = trees_at(analysis, cursor);
    const EitherScope scope(trees);
    for (auto each = trees.rbegin(); each != trees.rend(); ++each) {
        const StageTree& tree = **each;
        const std::vector<Token>& tokens = tree.source->tokens;
        const auto found = std::ranges::find(tokens, dot, &Token::location);
        if (found == tokens.end()) continue;
        const Item& item = tree.items[item_holding(tree, found - tokens.begin())];
        const std::size_t length =
            std::min<std::size_t>(found - tokens.begin() - item.first_token, item->tokens.size());
        const std::span<const Symbol> operand = last_operand(std::span(item->tokens).first(length));
        CutFunction cut(item, length, operand);
        // An initial value of a global, or a function that does not parse, has the globals still.
        const Declaration* function =
            cut.tokens.empty() ? nullptr
                               : &analysis.stages.store().parse(cut.tokens, tree.keywords);
        if (function == nullptr || function->error) {
            const Item empty = analysis.stages.store().declarations("void anywhere() {}")[0];
            cut = CutFunction(empty, empty->tokens.size() - 1, operand);
            function = &analysis.stages.store().parse(cut.tokens, tree.keywords);
        }
        for (std::uint32_t index = 0; index < function->nodes.size(); ++index) {
            const Node node = function->node(index);
            if (node.kind() != NodeKind::Expression || node.end_token() != cut.last_end + 1)
                continue;
            const ValueType type = type_of(node.first(), *function, &scope);
            if (type.members || type.size > 0 || type.columns > 0) return type;
        }
    }
    return {};
}

}  // namespace shaderpack::lsp
