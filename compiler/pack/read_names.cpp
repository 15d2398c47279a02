#include "compiler/pack/read_names.h"

#include "compiler/pack/directive_table.h"
#include "compiler/pack/pack.h"
#include "compiler/pack/shader_properties.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// Tokens that are read only if `owner` is, or in any case if there is none.
struct Passage {
    Symbol owner;
    std::span<const Token> tokens;
};

bool is_type_like(Symbol word) {
    return word.kind() == SymbolKind::Type || word.kind() == SymbolKind::Identifier;
}

/// Cuts a file at the functions and constants outside any braces.
class PassageCutter {
public:
    explicit PassageCutter(std::vector<Passage>& passages) : passages_(passages) {}

    void cut(const LexedFile& file) {
        std::vector<Position> at_conditions;
        for (const Step& step : file.steps) {
            if (step.kind == Step::Kind::Text || step.kind == Step::Kind::Verbatim) {
                cut_text(file.tokens_of(step));
            } else if (step.kind == Step::Kind::Define) {
                passages_.push_back({step.macro->name, step.macro->body});
            } else if (step.is_conditional()) {
                const Step* next = &step + 1;
                const bool is_empty = step.opens_condition() && &step != &file.steps.back() &&
                                      next->kind == Step::Kind::Endif;
                if (!is_empty) passages_.push_back({at_.owner, file.tokens_of(step)});
                // Each branch may open the same brace.
                if (step.opens_condition()) at_conditions.push_back(at_);
                if (at_conditions.empty()) continue;
                if (step.kind == Step::Kind::Endif) {
                    // Branches that start different functions share what follows.
                    if (at_.owner != at_conditions.back().owner) at_.owner = {};
                    at_conditions.pop_back();
                } else {
                    at_ = at_conditions.back();
                }
            }
        }
    }

private:
    struct Position {
        Symbol owner;
        int depth = 0;  ///< Of braces and round brackets.
        bool is_in_uniform = false;
    };

    void cut_text(std::span<const Token> tokens) {
        std::size_t begin = 0;
        const auto end_passage = [&](std::size_t end, Symbol next_owner) {
            passages_.push_back({at_.owner, tokens.subspan(begin, end - begin)});
            begin = end;
            at_.owner = next_owner;
        };
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const Symbol token = tokens[i].symbol;
            at_.depth +=
                int(token == "{"_k || token == "("_k) - int(token == "}"_k || token == ")"_k);
            if (at_.depth > 0) continue;
            at_.depth = 0;
            if (token == "uniform"_k) at_.is_in_uniform = true;
            if (token == ";"_k || token == "}"_k || token == ","_k) {
                if (at_.owner) end_passage(i, {});
                at_.is_in_uniform &= token == ","_k;
            }
            if (token.kind() != SymbolKind::Identifier || i == 0 || i + 1 == tokens.size())
                continue;
            const Symbol before = tokens[i - 1].symbol;
            const Symbol after = tokens[i + 1].symbol;
            const bool is_declared =
                at_.is_in_uniform ? after == ";"_k || after == ","_k
                                  : !at_.owner && is_type_like(before) &&
                                        (after == "("_k || (after == "="_k && i > 1 &&
                                                            tokens[i - 2].symbol == "const"_k));
            if (!is_declared) continue;
            end_passage(i, at_.is_in_uniform ? Symbol() : token);
            ++begin;
        }
        end_passage(tokens.size(), at_.owner);
    }

    std::vector<Passage>& passages_;
    Position at_;
};

/// The programs of Voxy and Colorwheel, and what only they include, are loaded only with the mod.
std::vector<std::string> texts_for_mods(const Pack& pack) {
    const auto paths = pack.files.below("shaders");
    std::vector<std::string> texts;
    if (std::ranges::none_of(paths, [](std::string_view path) {
            return has_text(path, "/voxy") || has_text(path, "/clrwl_");
        }))
        return texts;
    for (const std::string_view path : paths) {
        const bool is_source = path.ends_with(".glsl") || path.ends_with(".json") ||
                               (path.ends_with("sh") && has_text(path, "/clrwl_"));
        if (is_source && pack.graph.find(path) == nullptr)
            texts.push_back(pack.files.read_text(std::string(path)));
    }
    return texts;
}

}  // namespace

ReadNames::ReadNames(const Pack& pack) : pack_(pack) {
    std::vector<Passage> passages;
    for (const GraphFile& file : pack.graph.files()) {
        if (!file.lexed) continue;
        PassageCutter(passages).cut(*file.lexed);
        pastes_ |= std::ranges::any_of(file.lexed->macros, &Macro::pastes);
    }
    read_["main"_k] = true;
    for (const DirectiveName& directive : directive_names()) read_[directive.written] = true;
    // A value may name a function, as in a choice of tone curves.
    for (const Option& option : pack.options.all()) {
        for (const std::string_view value : option.values) {
            if (!value.empty() && !is_digit(value[0]) && value[0] != '-')
                read_[Symbol::intern(value)] = true;
        }
    }
    for (const std::string& text : texts_for_mods(pack)) {
        for (auto end = text.begin(); end != text.end();) {
            const auto begin = std::find_if(end, text.end(), is_word_character);
            end = std::find_if_not(begin, text.end(), is_word_character);
            if (begin != end) read_[Symbol::intern(std::string_view(begin, end))] = true;
        }
    }
    // Backwards, since a name is mostly declared before its uses.
    const Symbol store = "imageStore"_sym;
    for (std::size_t left = 0; left != passages.size();) {
        left = passages.size();
        std::vector<Passage> unread;
        for (auto passage = passages.rbegin(); passage != passages.rend(); ++passage) {
            if (passage->owner && !in_code(passage->owner)) {
                unread.push_back(*passage);
                continue;
            }
            for (std::size_t i = 0; i < passage->tokens.size(); ++i) {
                const Symbol word = passage->tokens[i].symbol;
                if (word.is_word()) read_[word] = true;
                if (word == store) i += 2;
            }
        }
        passages.assign(unread.rbegin(), unread.rend());
    }
}

bool ReadNames::in_code(Symbol name) const {
    if (read_.get(name) || !pastes_) return read_.get(name);
    const std::string_view text = name.text();
    for (std::size_t length = 1; length < text.size(); ++length) {
        // A joint is beside an underscore, or before a number.
        const std::string_view start = text.substr(0, length);
        const bool is_joint = start.back() == '_' || text[length] == '_' || is_digit(text[length]);
        if (is_joint && Symbol::is_interned(start) && read_.get(Symbol::intern(start))) return true;
    }
    return false;
}

bool ReadNames::in_properties(std::string_view name) const {
    for (const char* file : {"shaders", "block", "item", "entity", "dimension"}) {
        const LexedFile* lexed = pack_.properties_file(fmt::format("{}.properties", file));
        if (lexed == nullptr || !has_text(lexed->source->text(), name)) continue;
        bool is_menu = false;
        bool continues = false;
        for (std::string_view line : lexed->source->lines()) {
            line = trim(line);
            const bool is_directive = line.starts_with('#');
            if (!continues) is_menu = is_raw_key(line.substr(0, line.find_first_of(" \t=")));
            continues = line.ends_with('\\');
            const std::string_view word = is_directive ? trim(line.substr(1)) : "";
            const bool counts = is_directive ? word.starts_with("if") || word.starts_with("elif") ||
                                                   word.starts_with("define")
                                             : !is_menu;
            if (counts && !find_whole_word(line, name).empty()) return true;
        }
    }
    return false;
}

}  // namespace shaderpack
