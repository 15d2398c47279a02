#include "validator/sweep/internal_switches.h"

#include <algorithm>
#include <map>

#include "compiler/source/text.h"
#include "validator/rules/pack/menu.h"
#include "validator/sweep/value_set.h"

namespace shaderpack {
namespace {

bool is_named(const Option& option, const Menu& menu, const Pack& pack) {
    const std::string_view name = option.name.text();
    const auto sets_it = [&](const Profile& profile) {
        return std::any_of(profile.values.begin(), profile.values.end(),
                           [&](const auto& entry) { return entry.first == name; });
    };
    return menu.shown.contains(name) ||
           std::any_of(pack.profiles.begin(), pack.profiles.end(), sets_it);
}

/// Finds the candidates that guard a file, or that some stage tests without defining them.
class SwitchUses {
public:
    explicit SwitchUses(const std::vector<Symbol>& candidates)
        : count_(candidates.size()), internal_(count_) {
        for (std::size_t i = 0; i < count_; ++i) positions_[candidates[i]] = i;
    }

    void add_stage(const LexedFile& file) {
        const Uses& uses = uses_of(file);
        ValueSet tested_only = uses.tested;
        tested_only.keep(uses.defined, false);
        internal_.add(tested_only);
    }

    bool is_internal(std::size_t candidate) const { return internal_.has(candidate); }

private:
    /// In a file and its includes.
    struct Uses {
        ValueSet defined;
        ValueSet tested;
    };

    void mark(ValueSet& set, Symbol name) const {
        if (const auto found = positions_.find(name); found != positions_.end())
            set.add(found->second);
    }

    const Uses& uses_of(const LexedFile& file) {
        if (const auto known = uses_.find(&file); known != uses_.end()) return known->second;
        Uses uses{ValueSet(count_), ValueSet(count_)};

        for (const Step& step : file.steps) {
            if (step.kind == Step::Kind::Include) {
                uses.defined.add(uses_of(*step.included).defined);
                uses.tested.add(uses_of(*step.included).tested);
            } else if (step.kind == Step::Kind::Define) {
                mark(uses.defined, step.macro->name);

            } else if (step.is_conditional()) {
                for (const Token& token : file.tokens_of(step)) mark(uses.tested, token.symbol);
                mark(internal_, guarded_name(file, step));
            }
        }
        return uses_[&file] = std::move(uses);
    }

    /// The name in `#ifndef X` or `#if !defined X` when the next line defines it.
    static Symbol guarded_name(const LexedFile& file, const Step& step) {
        const Step* next = &step + 1;
        if (next == file.steps.data() + file.steps.size() || next->kind != Step::Kind::Define)
            return {};
        const std::span<const Token> tokens = file.tokens_of(step);
        const bool tests_it = std::any_of(tokens.begin(), tokens.end(), [&](const Token& token) {
            return token.symbol == next->macro->name;
        });
        return tests_it ? next->macro->name : Symbol();
    }

    std::size_t count_;

    std::map<Symbol, std::size_t> positions_;
    std::map<const LexedFile*, Uses> uses_;
    ValueSet internal_;
};

}  // namespace

std::vector<Symbol> internal_switches(const Pack& pack) {
    const Menu menu(pack);
    std::vector<Symbol> candidates;
    for (const Option& option : pack.options.all()) {
        if (option.is_boolean && option.default_value == "true" && !is_named(option, menu, pack))
            candidates.push_back(option.name);
    }
    if (!menu.shows_the_rest) return candidates;

    SwitchUses uses(candidates);
    for (const std::string& folder : pack.dimensions.folders) {
        for (const std::string& path : program_files(pack.files, folder))
            uses.add_stage(*pack.graph.find(path)->lexed);
    }
    std::vector<Symbol> internal;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (uses.is_internal(i)) internal.push_back(candidates[i]);
    }
    return internal;
}

}  // namespace shaderpack
