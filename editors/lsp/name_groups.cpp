#include "editors/lsp/name_groups.h"

#include <algorithm>
#include <numeric>

#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"

namespace shaderpack::lsp {
namespace {

/// Disjoint sets of `NameGroup`s.
class Links {
public:
    std::size_t add() {
        parts_.emplace_back();
        return parents_.emplace_back(parents_.size());
    }

    std::size_t root(std::size_t part) {
        while (parents_[part] != part) part = parents_[part] = parents_[parents_[part]];
        return part;
    }

    void join(std::size_t a, std::size_t b) { parents_[root(a)] = root(b); }

    /// One part for each key, made when it is first asked for.
    template <typename Key>
    std::size_t of(std::map<Key, std::size_t>& parts, const Key& key) {
        const auto known = parts.find(key);
        return known != parts.end() ? known->second : parts[key] = add();
    }

    NameGroup& operator[](std::size_t part) { return parts_[part]; }

    std::vector<NameGroup> finish() {
        for (std::size_t part = 0; part < parts_.size(); ++part) {
            if (root(part) == part) continue;
            NameGroup own = std::exchange(parts_[part], {});
            NameGroup& whole = parts_[root(part)];
            whole.places.insert(whole.places.end(), own.places.begin(), own.places.end());
            whole.files.merge(own.files);
            whole.functions.merge(own.functions);
            for (const auto flag :
                 {&NameGroup::is_declared, &NameGroup::is_global, &NameGroup::is_member,
                  &NameGroup::is_macro, &NameGroup::is_uniform})
                whole.*flag |= own.*flag;
        }
        std::erase_if(parts_, [](const NameGroup& group) { return group.places.empty(); });
        for (NameGroup& group : parts_) std::ranges::sort(group.places);
        return std::move(parts_);
    }

private:
    std::vector<std::size_t> parents_;
    std::vector<NameGroup> parts_;
};

/// What the pack's macros do with a name.
struct MacroUses {
    MacroUses(const Pack& pack, Symbol name) {
        std::vector<const Macro*> macros;
        for (const GraphFile& file : pack.graph.files()) {
            if (!file.lexed) continue;
            for (const Macro& macro : file.lexed->macros) macros.push_back(&macro);
        }
        carriers[name] = true;
        for (bool has_grown = true; std::exchange(has_grown, false);) {
            for (const Macro* macro : macros) {
                const auto is_carried = [&](const Token& token) {
                    return carriers.get(token.symbol) && !contains(macro->parameters, token.symbol);
                };
                if (!carriers.get(macro->name) && std::ranges::any_of(macro->body, is_carried))
                    has_grown = carriers[macro->name] = true;
            }
        }
        for (const Macro* macro : macros) {
            is_macro |= macro->name == name;
            for (std::size_t at = 0; at + 1 < macro->body.size(); ++at) {
                if (macro->body[at].symbol == "."_k &&
                    contains(macro->parameters, macro->body[at + 1].symbol))
                    selectors.insert(macro->name);
            }
            if (macro->pastes) pasters.insert(macro->name);
        }
    }

    /// The name, and each macro whose text leads to it.
    SymbolMap<bool> carriers;
    std::set<Symbol> selectors;  ///< Macros that put an argument after a `.`.
    std::set<Symbol> pasters;
    bool is_macro = false;
};

/// Whether the name could be made of, or be made part of, a word that `##` joins.
bool may_be_pasted(const Pack& pack, Symbol name, const std::set<Symbol>& pasters) {
    const auto is_piece = [&](Symbol word) {
        return word.is_word() &&
               (name.text().starts_with(word.text()) || name.text().ends_with(word.text()));
    };
    for (const GraphFile& file : pack.graph.files()) {
        const std::span<const Token> tokens =
            file.lexed && !pasters.empty() ? file.lexed->tokens : std::span<const Token>();
        for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
            if (tokens[at - 1].symbol == "define"_sym || !pasters.contains(tokens[at].symbol))
                continue;
            for (std::size_t next = at + 1; next < tokens.size() && tokens[next].symbol != ")"_k;
                 ++next) {
                if (is_piece(tokens[next].symbol) &&
                    (tokens[next].symbol == name || tokens[next].symbol.text().size() > 1))
                    return true;
            }
        }
        for (const Macro& macro :
             file.lexed && !pasters.empty() ? file.lexed->macros : std::deque<Macro>()) {
            for (std::size_t at = 1; macro.pastes && at + 1 < macro.body.size(); ++at) {
                const auto is_own_piece = [&](Symbol word) {
                    return is_piece(word) && !contains(macro.parameters, word);
                };
                if (macro.body[at].symbol == "##"_k && (is_own_piece(macro.body[at - 1].symbol) ||
                                                        is_own_piece(macro.body[at + 1].symbol)))
                    return true;
            }
        }
    }
    return false;
}

class Grouper {
public:
    Grouper(const Pack& pack, StageIndex& stages, Symbol name)
        : pack_(pack), stages_(stages), name_(name), macros_(pack, name) {}

    std::vector<NameGroup> run() {
        std::set<const GraphFile*> included;
        for (const GraphFile& file : pack_.graph.files()) {
            if (!file.lexed) continue;
            by_source_[file.source] = &file;
            for (const GraphFile::Include& include : file.includes) included.insert(include.target);
        }
        for (const GraphFile& file : pack_.graph.files()) {
            if (file.lexed && !included.contains(&file)) waiting_.push_back(&file);
        }
        while (!waiting_.empty()) {
            file_ = waiting_.back();
            waiting_.pop_back();
            if (walked_.insert(file_).second) walk_from_top();
        }
        join_across_files();
        std::vector<NameGroup> groups = links_.finish();
        const bool is_pasted = may_be_pasted(pack_, name_, macros_.pasters);
        for (NameGroup& group : groups) group.is_pasted = is_pasted;
        return groups;
    }

private:
    struct Local {
        std::size_t part;
        std::size_t depth;          ///< Of the braces that it lives in.
        std::vector<int> branches;  ///< That its declaration is in.
        bool hides_outer = true;    ///< False if its scope may have ended.
        bool is_live = false;       ///< Its initial value is past.
    };

    enum class Braces : std::uint8_t { Code, Struct, Block };

    /// What a conditional branch starts from.
    struct Scope {
        std::vector<Braces> braces;
        std::vector<Symbol> brackets;  ///< The token before each open `(` or `[`.
        Location function;             ///< The first token of the declaration in hand.
        Symbol previous;
        /// The statement declares things, at this depth of brackets.
        std::optional<std::size_t> declaring;
        Symbol storage;
        bool has_struct = false;
        bool has_value = false;
    };

    void walk_from_top() {
        scope_ = {};
        locals_.clear();
        is_irregular_ = false;
        own_parts_.clear();
        walk(*file_->lexed);
        if (!is_irregular_ && scope_.braces.empty()) return;
        // Its braces pair up only under some settings, so no scope here can be trusted.
        for (const std::size_t part : own_parts_) links_.join(part, links_.of(globals_, file_));
    }

    void walk(const LexedFile& file) {
        if ((tokens_walked_ += file.tokens.size()) > limits::stage_bytes)
            throw Failure("too much is included inside functions to follow a name through it");
        std::vector<Scope> at_conditions;
        for (const Step& step : file.steps) {
            if (step.is_conditional()) follow_branch(step, at_conditions);
            const std::span<const Token> tokens =
                step.kind == Step::Kind::Comment ? std::span<const Token>() : file.tokens_of(step);
            if (step.kind == Step::Kind::Include) {
                if (scope_.braces.empty() && scope_.brackets.empty()) {
                    waiting_.push_back(by_source_.at(step.included->source));
                } else {
                    walk(*step.included);
                }
            } else if (step.kind == Step::Kind::Define) {
                read_definition(*step.macro, tokens);
            } else if (step.kind == Step::Kind::Text || step.kind == Step::Kind::OptionValue ||
                       step.kind == Step::Kind::Verbatim) {
                for (const Token& token : tokens)
                    read(token, &token + 1 < file.tokens.data() + file.tokens.size()
                                    ? (&token)[1].symbol
                                    : Symbol());
            } else if (macros_.is_macro &&
                       (step.is_conditional() || step.kind == Step::Kind::Undef)) {
                for (const Token& token : tokens) {
                    if (token.symbol == name_) place_at(token, links_.of(globals_, file_));
                }
            }
        }
    }

    void follow_branch(const Step& step, std::vector<Scope>& at_conditions) {
        if (step.opens_condition()) {
            at_conditions.push_back(scope_);
        } else if (at_conditions.empty()) {
            return;
        } else {
            branches_.pop_back();
            if (step.kind == Step::Kind::Endif) return at_conditions.pop_back();
            // Two headings of one function are one declaration.
            const Location function = scope_.function;
            const bool is_open = !scope_.braces.empty() || !scope_.brackets.empty();
            scope_ = at_conditions.back();
            if (is_open && !scope_.function) scope_.function = function;
        }
        branches_.push_back(++branch_count_);
    }

    void read_definition(const Macro& macro, std::span<const Token> tokens) {
        const bool is_parameter = contains(macro.parameters, name_);
        std::optional<std::size_t> own;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            if (tokens[at].symbol != name_) continue;
            if (at > 0 && is_parameter) {
                if (!own) links_[own.emplace(links_.add())].is_declared = true;
                place_at(tokens[at], *own);
            } else if (macros_.is_macro) {
                const std::size_t part = place_at(tokens[at], links_.of(globals_, file_));
                links_[part].is_macro = true;
                links_[part].is_declared |= at == 0;
            } else if (tokens[at - 1].symbol == "."_k) {
                place_at(tokens[at], links_.of(members_, file_));
            } else {
                place_at(tokens[at], links_.of(in_macros_, 0));
                unresolved_.emplace_back(links_.of(in_macros_, 0), file_);
            }
        }
    }

    std::size_t place_at(const Token& token, std::size_t meaning) {
        // Code that is included in two functions is read twice, and ties them together.
        const std::size_t part = links_.of(by_place_, token.location);
        if (links_[part].places.empty()) links_[part].places = {token.location};
        links_[part].files.insert(file_);
        if (!scope_.braces.empty() || !scope_.brackets.empty())
            links_[part].functions.insert(scope_.function);
        links_.join(part, meaning);
        own_parts_.push_back(part);
        return part;
    }

    void read(const Token& token, Symbol next) {
        const Symbol symbol = token.symbol;
        if (!scope_.function) scope_.function = token.location;
        const Symbol previous = std::exchange(scope_.previous, symbol);
        const bool follows_type = previous.kind() == SymbolKind::Type ||
                                  previous.kind() == SymbolKind::Identifier ||
                                  (previous == "]"_k && symbol.kind() == SymbolKind::Identifier) ||
                                  previous == "struct"_k;
        if (symbol.kind() == SymbolKind::Identifier && follows_type && next != "("_k)
            scope_.declaring = scope_.brackets.size();
        if (symbol == name_) {
            read_name(
                token, previous, next,
                follows_type || (previous == ","_k && scope_.declaring == scope_.brackets.size()));
        } else if (macros_.carriers.get(symbol) && !macros_.is_macro) {
            // What the macro's text declares is unknown to the code after it.
            links_.join(links_.of(in_macros_, 0), resolve());
            links_.join(links_.of(in_macros_, 0), free_here());
        } else if (symbol.kind() == SymbolKind::Punctuation) {
            read_sign(symbol, previous, next);
        } else if (symbol == "struct"_k) {
            scope_.has_struct = true;
        } else if (scope_.braces.empty() && scope_.brackets.empty() && is_storage(symbol)) {
            scope_.storage = symbol;
        }
    }

    static bool is_storage(Symbol word) {
        return word == "uniform"_k || word == "in"_k || word == "out"_k || word == "varying"_k ||
               word == "attribute"_k || word == "buffer"_k;
    }

    void read_sign(Symbol sign, Symbol previous, Symbol next) {
        Scope& scope = scope_;
        if (sign == "("_k || sign == "["_k) {
            scope.brackets.push_back(previous);
        } else if (sign == ")"_k || sign == "]"_k) {
            is_irregular_ |= scope.brackets.empty();
            if (!scope.brackets.empty()) scope.brackets.pop_back();
            if (scope.declaring > scope.brackets.size()) scope.declaring.reset();
            if (scope.brackets.empty() && sign == ")"_k) close_heading(next == "{"_k);
        } else if (sign == "{"_k) {
            const bool is_block =
                scope.braces.empty() && scope.storage && !scope.has_value && previous.is_word();
            scope.braces.push_back(std::exchange(scope.has_struct, false) && previous.is_word()
                                       ? Braces::Struct
                                   : is_block ? Braces::Block
                                              : Braces::Code);
            if (previous != "="_k) scope.declaring.reset();
        } else if (sign == "}"_k) {
            is_irregular_ |= scope.braces.empty();
            if (scope.braces.empty()) return;
            const Braces closed = scope.braces.back();
            scope.braces.pop_back();
            // Another branch may yet go on with the same block.
            for (Local& local : locals_) {
                if (local.depth > scope.braces.size() && !starts_with(local.branches, branches_))
                    local.hides_outer = false;
            }
            std::erase_if(locals_, [&](const Local& local) {
                return local.depth > scope.braces.size() && starts_with(local.branches, branches_);
            });
            if (closed != Braces::Code) scope.previous = "float"_k;
            if (closed == Braces::Code && scope.braces.empty() && !scope.has_value)
                end_declaration();
        } else if (sign == "="_k) {
            scope.has_value |= scope.braces.empty() && scope.brackets.empty();
        }
        if (sign == ";"_k || (sign == ","_k && scope.declaring == scope.brackets.size())) {
            for (Local& local : locals_) local.is_live = true;
        }
        if (sign == ";"_k) scope.declaring.reset();
        if (sign == ";"_k && scope.braces.empty() && scope.brackets.empty()) end_declaration();
    }

    /// After the brackets of a function or a loop. With no braces to follow, its end is not known.
    void close_heading(bool has_body) {
        for (Local& local : locals_) {
            if (local.depth <= scope_.braces.size()) continue;
            local.is_live = true;
            if (has_body || scope_.braces.empty()) continue;
            local.depth = scope_.braces.size();
            local.hides_outer = false;
        }
    }

    void end_declaration() {
        scope_ = {};
        // Those of a function that ends inside a branch may be needed in the next branch.
        std::erase_if(locals_,
                      [&](const Local& local) { return starts_with(local.branches, branches_); });
    }

    static bool starts_with(const std::vector<int>& whole, const std::vector<int>& start) {
        return start.size() <= whole.size() &&
               std::equal(start.begin(), start.end(), whole.begin());
    }

    void read_name(const Token& token, Symbol previous, Symbol next, bool declares) {
        const bool is_in_layout = !scope_.brackets.empty() && scope_.brackets.back() == "layout"_k;
        const Braces braces = scope_.braces.empty() ? Braces::Code : scope_.braces.back();
        if (macros_.is_macro) {
            // Where the macro is not defined, the name is its own.
            const std::size_t part = place_at(token, links_.of(globals_, file_));
            links_[part].is_uniform |= declares && scope_.storage == "uniform"_k;
        } else if (is_in_layout && (previous == "("_k || previous == ","_k)) {
            return;
        } else if (previous == "."_k ||
                   (declares && braces != Braces::Code && scope_.brackets.empty())) {
            const std::size_t part = place_at(token, links_.of(members_, file_));
            links_[part].is_member = true;
            links_[part].is_declared |= declares;
            // A block with no name of its own makes globals of its members.
            if (declares && braces == Braces::Block) declare_global(token);
        } else if (scope_.braces.empty() && scope_.brackets.empty() &&
                   (declares || (scope_.storage && next == "{"_k))) {
            declare_global(token);
        } else if (declares && next != "("_k) {
            const std::size_t part = place_at(token, links_.add());
            links_[part].is_declared = true;
            locals_.push_back(
                {part, scope_.braces.size() + (scope_.brackets.empty() ? 0 : 1), branches_});
        } else {
            const bool calls_built_in = next == "("_k && (is_built_in_function(name_) ||
                                                          name_.text().starts_with("texture"));
            const std::size_t part =
                place_at(token, calls_built_in ? links_.of(built_in_calls_, file_) : resolve());
            if (calls_built_in) unresolved_.emplace_back(part, file_);
            if (!scope_.brackets.empty() && macros_.selectors.contains(scope_.brackets.back()))
                links_.join(part, links_.of(members_, file_));
        }
    }

    void declare_global(const Token& token) {
        const std::size_t part = place_at(token, links_.of(globals_, file_));
        links_[part].is_declared = links_[part].is_global = true;
        links_[part].is_uniform |= scope_.storage == "uniform"_k;
        // The loader gives a uniform one value in every program.
        if (scope_.storage == "uniform"_k) links_.join(part, links_.of(by_program_, std::string()));
        if (scope_.storage) interfaces_.insert(file_);
    }

    /// What stands for the uses in this function that no local accounts for.
    std::size_t free_here() {
        const std::size_t part = links_.of(free_in_function_, scope_.function);
        unresolved_.emplace_back(part, file_);
        return part;
    }

    /// Ties together all that a use may mean: each local, up to one that is there whenever the use
    /// is.
    std::size_t resolve() {
        const std::size_t part = links_.add();
        for (auto local = locals_.rbegin(); local != locals_.rend(); ++local) {
            if (!local->is_live) continue;
            links_.join(part, local->part);
            if (local->hides_outer && starts_with(branches_, local->branches)) return part;
        }
        links_.join(part, free_here());
        return part;
    }

    /// Globals are one where a stage can have both, and varyings where a program can.
    void join_across_files() {
        for (const auto& [file, part] : globals_) {
            for (const GraphFile* includer : stages_.includers(*file)) {
                links_.join(part, links_.of(globals_under_, includer));
                const std::string& path = includer->source->path();
                if (interfaces_.contains(file))
                    links_.join(part, links_.of(by_program_, path.substr(0, path.rfind('.'))));
            }
        }
        for (const auto& [file, part] : members_) {
            for (const GraphFile* includer : stages_.includers(*file))
                links_.join(part, links_.of(members_under_, includer));
        }
        std::ranges::sort(unresolved_);
        unresolved_.erase(std::unique(unresolved_.begin(), unresolved_.end()), unresolved_.end());
        for (const auto& [part, file] : unresolved_) {
            for (const GraphFile* includer : stages_.includers(*file)) {
                if (const auto global = globals_under_.find(includer);
                    global != globals_under_.end())
                    links_.join(part, global->second);
            }
        }
    }

    using ByFile = std::map<const GraphFile*, std::size_t>;

    const Pack& pack_;
    StageIndex& stages_;
    Symbol name_;
    MacroUses macros_;
    Links links_;

    std::map<const SourceFile*, const GraphFile*> by_source_;
    std::vector<const GraphFile*> waiting_;
    std::set<const GraphFile*> walked_;
    std::size_t tokens_walked_ = 0;

    const GraphFile* file_ = nullptr;  ///< Whose top level is being read.
    Scope scope_;
    std::vector<Local> locals_;
    std::vector<int> branches_;
    int branch_count_ = 0;
    bool is_irregular_ = false;
    std::vector<std::size_t> own_parts_;

    std::map<Location, std::size_t> by_place_;
    std::map<Location, std::size_t> free_in_function_;
    std::map<std::string, std::size_t> by_program_;
    std::map<int, std::size_t> in_macros_;
    ByFile globals_;
    ByFile members_;
    ByFile built_in_calls_;
    ByFile globals_under_;
    ByFile members_under_;
    std::set<const GraphFile*> interfaces_;
    std::vector<std::pair<std::size_t, const GraphFile*>> unresolved_;
};

}  // namespace

std::vector<NameGroup> group_name(const Pack& pack, StageIndex& stages, Symbol name) {
    return Grouper(pack, stages, name).run();
}

}  // namespace shaderpack::lsp
