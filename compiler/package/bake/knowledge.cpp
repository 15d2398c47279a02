#include "compiler/package/bake/knowledge.h"

#include <algorithm>

#include "compiler/preprocess/condition.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using Tokens = std::span<const Token>;

Truth truth(bool value) {
    return value ? Truth::True : Truth::False;
}

Truth negated(Truth value) {
    return value == Truth::Unknown ? value : truth(value == Truth::False);
}

bool has_symbol(Tokens tokens, Symbol symbol) {
    return std::any_of(tokens.begin(), tokens.end(),
                       [&](const Token& each) { return each.symbol == symbol; });
}

/// Cuts at each `sign` outside brackets.
std::vector<Tokens> split_at(Tokens tokens, Symbol sign) {
    std::vector<Tokens> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].symbol == ")"_k) --depth;
        if (depth == 0 && tokens[at].symbol == sign) {
            parts.push_back(tokens.subspan(start, at - start));
            start = at + 1;
        }
        if (tokens[at].symbol == "("_k) ++depth;
    }
    parts.push_back(tokens.subspan(start));
    return parts;
}

bool is_bracketed(Tokens tokens) {
    return tokens.size() > 2 && tokens[0].symbol == "("_k &&
           split_at(tokens, ")"_k)[0].size() == tokens.size() - 1;
}

/// The name and the length of a `defined X` or `defined(X)` that the tokens start with.
std::pair<Symbol, std::size_t> leading_test(Tokens tokens) {
    if (tokens.size() < 2 || tokens[0].symbol != "defined"_k) return {};
    if (tokens[1].symbol.is_word()) return {tokens[1].symbol, 2};
    if (tokens.size() < 4 || !is_bracketed(tokens.subspan(1, 3))) return {};
    return {tokens[2].symbol, 4};
}

}  // namespace

void MacroOwners::add(const LexedFile& file) {
    for (const Macro& macro : file.macros) {
        add(macro.name);
        if (has_symbol(macro.body, "||"_k) || has_symbol(macro.body, "?"_k))
            loose_[macro.name] = true;
    }
}

bool MacroOwners::may_come_from_outside(Symbol name) const {
    if (!is_defined_by_pack(name) || pack_.color_correcting_glsl_macros->find(name) != nullptr)
        return true;
    // A pack may define one of the loader's names for the installations that lack it.
    const std::string_view text = name.text();
    return text.starts_with("MC_") || text.starts_with("IRIS_") || text.starts_with("BIOME_") ||
           text == "MAX_COLOR_BUFFERS" ||
           std::any_of(mod_table.begin(), mod_table.end(),
                       [&](const ModInfo& mod) { return mod.macro == text; });
}

Knowledge::Knowledge(const MacroOwners& owners, const Settings& settings, const SourceFile& file)
    : owners_(owners), file_(file), expander_(certain_, scratch_, file) {
    certain_.reset(std::make_shared<const Predefined>(), settings);
}

Knowledge::Fact Knowledge::fact(Symbol name) const {
    if (const std::optional<Fact>& known = facts_.get(name)) return *known;
    return {owners_.may_come_from_outside(name) ? Truth::Unknown : Truth::False};
}

void Knowledge::apply(Symbol name, Fact fact) {
    facts_[name] = fact;
    certain_.undefine(name);
    if (fact.macro != nullptr) certain_.define(*fact.macro);
}

void Knowledge::set(Symbol name, Fact fact) {
    journal_.emplace_back(name, this->fact(name));
    apply(name, fact);
}

const Macro* Knowledge::define(const Macro& macro) {
    const Fact before = fact(macro.name);
    apply(macro.name, {Truth::True, &macro});
    const Macro* frozen = certain_.find(macro.name);
    apply(macro.name, before);
    if (frozen != nullptr) set(macro.name, {Truth::True, frozen});
    return frozen;
}

Tokens Knowledge::option_value(Symbol option, Tokens written) {
    const Setting* setting = certain_.read_option(option);
    return setting != nullptr ? setting->macro->body : written;
}

bool Knowledge::has_unknown_value(Symbol token) const {
    if (!token.is_word()) return false;
    const Fact known = fact(token);
    return known.is_defined != Truth::False && known.macro == nullptr;
}

/// The expander knows only the certain macros, so it must not be asked about the others.
std::vector<Token> Knowledge::without_uncertain_tests(Tokens tokens) const {
    std::vector<Token> result;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        result.push_back(tokens[at]);
        const auto [name, length] = leading_test(tokens.subspan(at));
        if (!has_unknown_value(name)) continue;
        result.back().symbol = fact(name).is_defined == Truth::True ? "1"_sym : name;
        at += length - 1;
    }
    return result;
}

/// Whether the last expansion went through a macro whose body has such a test.
bool Knowledge::hides_uncertain_test() const {
    return std::any_of(
        scratch_.expansions.begin(), scratch_.expansions.end(), [&](const Expansion& expansion) {
            const Macro& macro = *fact(expansion.macro).macro;
            return has_symbol(macro.body, "defined"_k) &&
                   std::any_of(macro.body.begin(), macro.body.end(), [&](const Token& token) {
                       return token.symbol != "defined"_k && has_unknown_value(token.symbol);
                   });
        });
}

Truth Knowledge::evaluate(const Step& condition, Tokens tokens) {
    if (condition.kind == Step::Kind::Else) return Truth::True;
    if (condition.kind == Step::Kind::Ifdef || condition.kind == Step::Kind::Ifndef) {
        if (tokens.empty() || !tokens[0].symbol.is_word()) return Truth::True;
        const Truth is_defined = fact(tokens[0].symbol).is_defined;
        return condition.kind == Step::Kind::Ifdef ? is_defined : negated(is_defined);
    }
    scratch_.expansions.clear();
    scratch_.oddities.clear();
    const Tokens expanded = expander_.expand_condition(without_uncertain_tests(tokens));
    if (hides_uncertain_test()) return Truth::Unknown;
    const bool value =
        evaluate_condition(expanded, condition.location, file_.path(), scratch_.oddities);
    bool is_certain = true;
    bool can_split = !has_symbol(expanded, "?"_k);
    for (const Token& token : expanded) {
        if (!has_unknown_value(token.symbol)) continue;
        is_certain = false;
        can_split &= !owners_.is_loose(token.symbol);
    }
    for (const Oddity& oddity : scratch_.oddities)
        can_split &= oddity.kind == Oddity::Kind::DecimalInCondition;
    return is_certain  ? truth(value)
           : can_split ? evaluate_parts(condition, expanded)
                       : Truth::Unknown;
}

/// One false part settles an `&&`, and one true part an `||`, whatever the others are.
Truth Knowledge::evaluate_parts(const Step& condition, Tokens tokens) {
    if (std::none_of(tokens.begin(), tokens.end(),
                     [&](const Token& token) { return has_unknown_value(token.symbol); }))
        return truth(
            evaluate_condition(tokens, condition.location, file_.path(), scratch_.oddities));
    for (const Symbol sign : {"||"_k, "&&"_k}) {
        const std::vector<Tokens> parts = split_at(tokens, sign);
        if (parts.size() == 1) continue;
        const Truth decisive = truth(sign == "||"_k);
        Truth result = negated(decisive);
        for (const Tokens part : parts) {
            const Truth value = evaluate_parts(condition, part);
            if (value == decisive) return decisive;
            if (value == Truth::Unknown) result = value;
        }
        return result;
    }
    if (is_bracketed(tokens))
        return evaluate_parts(condition, tokens.subspan(1, tokens.size() - 2));
    if (tokens[0].symbol == "!"_k && is_bracketed(tokens.subspan(1)))
        return negated(evaluate_parts(condition, tokens.subspan(1)));
    return Truth::Unknown;
}

void Knowledge::assume(const Step& condition, Tokens tokens, bool outcome) {
    Symbol name = tokens[0].symbol;
    bool is_negated = condition.kind == Step::Kind::Ifndef;
    if (condition.kind == Step::Kind::If || condition.kind == Step::Kind::Elif) {
        is_negated = name == "!"_k;
        const Tokens test = tokens.subspan(is_negated ? 1 : 0);
        const auto [tested, length] = leading_test(test);
        if (!tested || length != test.size()) return;
        name = tested;
    }
    set(name, {truth(outcome != is_negated)});
}

Knowledge::Facts Knowledge::rewind(std::size_t mark) {
    Facts learnt;
    for (; journal_.size() > mark; journal_.pop_back()) {
        const auto [name, before] = journal_.back();
        learnt.emplace(name, fact(name));
        apply(name, before);
    }
    return learnt;
}

void Knowledge::merge(std::span<const Facts> alternatives) {
    Facts merged;
    for (const Facts& facts : alternatives) merged.insert(facts.begin(), facts.end());
    for (auto& [name, common] : merged) {
        for (const Facts& facts : alternatives) {
            const auto own = facts.find(name);
            const Fact other = own != facts.end() ? own->second : fact(name);
            if (other != common)
                common = {other.is_defined == common.is_defined ? common.is_defined
                                                                : Truth::Unknown};
        }
        set(name, common);
    }
}

}  // namespace shaderpack
