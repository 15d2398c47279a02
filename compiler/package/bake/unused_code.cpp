#include "compiler/package/bake/unused_code.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include "compiler/pack/directive_table.h"
#include "compiler/pack/directives.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using Kind = Piece::Kind;

struct FunctionText {
    Symbol name;
    Location last;  ///< Of its closing brace.
};

/// Iris patches a stage by what it mentions, even in a function that is never called.
bool steers_loader(Symbol name) {
    constexpr std::string_view names[] = {"gl_FragData",       "gl_FragColor",   "gl_FogFragCoord",
                                          "gl_FrontColor",     "gl_Color",       "gl_TexCoord",
                                          "gl_MultiTexCoord3", "mc_midTexCoord", "mc_Entity"};
    return contains(names, name.text());
}

/// By the location of their first token.
std::map<Location, FunctionText> removable_functions(const StageTree& tree) {
    const Preprocessed& source = *tree.source;
    // Varyings are mended by whether any function uses them, so such functions stay, with their
    // callers.
    std::set<Symbol> steering;
    std::map<Location, FunctionText> functions;
    for (const Item& item : tree.items) {
        const bool is_varying =
            contains(std::array{"in"_k, "out"_k, "varying"_k, "attribute"_k}, item->storage);
        if (is_varying) steering.insert(item->declares.begin(), item->declares.end());
        if (item->kind != NodeKind::Function) continue;
        const bool steers = std::any_of(
            item->mentions.begin(), item->mentions.end(), [&](const Declaration::Mention& each) {
                return steering.contains(each.name) || steers_loader(each.name) ||
                       (find_directive_name(each.name) != nullptr &&
                        !contains(item->uses, each.name));
            });
        if (steers) steering.insert(item->function);
        const Token& name = source.tokens[item.first_token + item->root().token()];
        const Token& last = source.tokens[item.first_token + item->tokens.size() - 1];
        const Location first = source.site_of(source.tokens[item.first_token]);
        const bool shares_macro =
            item.first_token > 0 && source.site_of(source.tokens[item.first_token - 1]) == first;
        if (!steers && !shares_macro && item->function != "main"_k && name.expansion == 0 &&
            last.expansion == 0)
            functions[first] = {item->function, last.location};
    }
    return functions;
}

Residue cut_at_functions(const Residue& residue,
                         const std::map<Location, FunctionText>& functions) {
    tsl::robin_set<std::uint32_t> firsts;
    tsl::robin_set<std::uint32_t> lasts;
    for (const auto& [first, function] : functions) {
        firsts.insert(first.offset);
        lasts.insert(function.last.offset);
    }
    Residue pieces;
    for (Piece piece : residue) {
        for (std::size_t at = 1; piece.kind == Kind::Text && at < piece.tokens.size(); ++at) {
            if (!firsts.contains(piece.tokens[at].location.offset) &&
                !lasts.contains(piece.tokens[at - 1].location.offset))
                continue;
            pieces.emplace_back(piece).tokens = piece.tokens.first(at);
            piece.tokens = piece.tokens.subspan(std::exchange(at, 0));
        }
        pieces.push_back(piece);
    }
    return pieces;
}

/// How many pieces the function that starts them has; 0 unless it starts and ends in one branch,
/// and nothing else can start inside it.
std::size_t length_of(std::span<const Piece> pieces, Location last) {
    int conditions = 0;
    int braces = 0;
    for (const Piece& piece : pieces) {
        if (piece.kind == Kind::If) ++conditions;
        if (conditions == 0 && piece.kind >= Kind::Elif && piece.kind <= Kind::Endif) return 0;
        if (piece.kind == Kind::Endif) --conditions;
        if (piece.kind != Kind::Text) continue;
        for (const Token& token : piece.tokens) {
            if (token.symbol == "{"_k) ++braces;
            if (token.symbol == "}"_k && --braces == 0)
                return token.location == last && conditions == 0 ? &piece - pieces.data() + 1 : 0;
        }
    }
    return 0;
}

class Liveness {
public:
    explicit Liveness(const Residue& residue)
        : residue_(residue), is_live_(residue.size()), group_of_(residue.size()) {
        find_groups();
        for (std::size_t index = 0; index < residue.size(); ++index) {
            const Piece& piece = residue[index];
            if (piece.name) by_name_[piece.name].push_back(index);
            if (!piece.name && (piece.kind == Kind::Text || piece.kind == Kind::Comment ||
                                piece.kind == Kind::Directive))
                add(index);
        }
        while (!pending_.empty()) {
            follow_pending();
            if (pastes_) add_pasted_names();
        }
    }

    bool is_live(std::size_t index) const { return is_live_[index]; }

private:
    /// The directives of one condition live or die together, and live if anything in them does.
    void find_groups() {
        std::vector<std::size_t> open = {0};
        for (std::size_t index = 0; index < residue_.size(); ++index) {
            const Kind kind = residue_[index].kind;
            group_of_[index] = open.back();
            if (kind == Kind::If) {
                open.push_back(groups_.size());
                groups_.emplace_back();
            }
            if (kind >= Kind::If && kind <= Kind::Endif) groups_[open.back()].push_back(index);
            if (kind == Kind::Endif) open.pop_back();
        }
    }

    void add(std::size_t index) {
        if (!is_live_[index]) pending_.push_back(index);
        is_live_[index] = true;
    }

    void add_name(Symbol name) {
        if (!names_.insert(name).second) return;
        const auto named = by_name_.find(name);
        if (named == by_name_.end()) return;
        for (const std::size_t index : named->second) add(index);
    }

    void follow_pending() {
        while (!pending_.empty()) {
            const std::size_t index = pending_.back();
            pending_.pop_back();
            for (const std::size_t directive : groups_[group_of_[index]]) add(directive);
            if (residue_[index].kind == Kind::Else) continue;
            for (const Token& token : residue_[index].tokens) {
                if (token.symbol.is_word()) add_name(token.symbol);
                pastes_ |= token.symbol == "##"_k;
            }
        }
    }

    /// `##` can make any name that starts with a word in use.
    void add_pasted_names() {
        std::set<std::string_view> words;
        for (const Symbol name : names_) words.insert(name.text());
        for (const auto& [name, pieces] : by_name_) {
            const std::string_view text = name.text();
            for (std::size_t length = 1; length < text.size(); ++length) {
                if (words.contains(text.substr(0, length))) add_name(name);
            }
        }
    }

    const Residue& residue_;
    std::vector<bool> is_live_;
    std::vector<std::size_t> group_of_;
    std::vector<std::vector<std::size_t>> groups_{1};  ///< The first stands for no condition.
    tsl::robin_map<Symbol, std::vector<std::size_t>> by_name_;
    tsl::robin_set<Symbol> names_;
    std::vector<std::size_t> pending_;
    bool pastes_ = false;
};

}  // namespace

void mark_functions(Residue& residue, const StageTree& tree) {
    const std::map<Location, FunctionText> functions = removable_functions(tree);
    residue = cut_at_functions(residue, functions);
    Symbol previous = ";"_k;
    int conditions = 0;
    // Iris puts declarations of its own before the first function, so that one stays where it is.
    bool is_past_first = false;
    for (std::size_t index = 0; index < residue.size(); ++index) {
        const Piece& first = residue[index];
        conditions += first.kind == Kind::If ? 1 : first.kind == Kind::Endif ? -1 : 0;
        if (first.kind != Kind::Text || first.tokens.empty()) continue;
        const bool starts_declaration = previous == ";"_k || previous == "}"_k;
        previous = first.tokens.back().symbol;
        const auto function = functions.find(first.tokens[0].location);
        if (function == functions.end() || !starts_declaration) continue;
        if (!std::exchange(is_past_first, is_past_first || conditions == 0)) continue;
        const std::span<Piece> rest = std::span(residue).subspan(index);
        for (Piece& piece : rest.first(length_of(rest, function->second.last))) {
            if (piece.kind == Kind::Text) piece.name = function->second.name;
        }
    }
}

void remove_unused(Residue& residue) {
    const Liveness liveness(residue);
    Residue live;
    for (std::size_t index = 0; index < residue.size(); ++index) {
        if (liveness.is_live(index)) live.push_back(residue[index]);
    }
    residue = std::move(live);
}

}  // namespace shaderpack
