#include "validator/sweep/macro_change.h"

#include <algorithm>
#include <utility>

#include "compiler/source/hash.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// The branches that two runs do not reach and take alike.
std::vector<const Step*> flipped_branches(const Preprocessed& before, const Preprocessed& after,
                                          std::vector<const Step*>& reached) {
    // Compared as sequences, so that a guarded include which moves counts too.
    std::map<const Step*, std::array<Hash, 2>> histories;
    std::size_t same = 0;
    const auto alike = [](const Condition& a, const Condition& b) {
        return a.step == b.step && a.taken == b.taken;
    };
    const std::size_t shorter = std::min(before.conditions.size(), after.conditions.size());
    while (same < shorter && alike(before.conditions[same], after.conditions[same])) ++same;
    for (const Preprocessed* run : {&before, &after}) {
        for (std::size_t i = 0; i < run->conditions.size(); ++i) {
            const Condition& condition = run->conditions[i];
            if (i >= same || run == &before) reached.push_back(condition.step);
            if (i < same) continue;
            Hash& history = histories[condition.step][run == &before ? 0 : 1];
            history = history * 3 + (condition.taken ? 2 : 1);
        }
    }
    std::vector<const Step*> flipped;
    for (const auto& [step, history] : histories) {
        if (history[0] != history[1]) flipped.push_back(step);
    }
    return flipped;
}

bool was_taken(const Step* step, const Preprocessed& run) {
    return std::any_of(run.conditions.begin(), run.conditions.end(),
                       [&](const Condition& each) { return each.step == step && each.taken; });
}

void append(std::vector<Symbol>& to, const std::vector<Symbol>& names) {
    to.insert(to.end(), names.begin(), names.end());
}

}  // namespace

MacroIndex::MacroIndex(const Pack& pack) {
    std::vector<const LexedFile*> files;
    for (const GraphFile& file : pack.graph.files()) {
        for (const auto* lexed : {file.lexed.get(), file.lexed_in_comment.get()}) {
            if (lexed != nullptr) files.push_back(lexed);
        }
    }
    for (const char* name :
         {"shaders.properties", "block.properties", "item.properties", "entity.properties"}) {
        if (const LexedFile* file = pack.properties_file(name)) files.push_back(file);
    }
    for (const Option& option : pack.options.all()) {
        is_macro_[option.name] = true;
        for (const std::string_view value : option.values) {
            if (!value.empty() && !is_digit(value[0]))
                add_once(users_[Symbol::intern(value)], option.name);
        }
    }
    for (const LexedFile* file : files) {
        for (const Macro& macro : file->macros) {
            is_macro_[macro.name] = true;
            for (const Token& token : macro.body) {
                if (token.symbol.is_word()) add_once(users_[token.symbol], macro.name);
            }
        }
    }
    for (const LexedFile* file : files) index_file(*file);
}

void MacroIndex::index_file(const LexedFile& file) {
    for (std::size_t index = 0; index < file.steps.size(); ++index) {
        const Step& step = file.steps[index];
        if (!step.is_conditional() || step.kind == Step::Kind::Endif) continue;
        BranchNames& names = branches_[&step];

        add_macros(file.tokens_of(step), names.condition);
        names.is_open_ended = step.branch_end == 0;
        add_contents(file, index + 1, step.branch_end, names.contents);
    }
}

void MacroIndex::add_contents(const LexedFile& file, std::size_t first, std::size_t end,
                              NameFootprint& contents) const {
    for (std::size_t index = first; index < end; ++index) {
        const Step& step = file.steps[index];
        if (step.is_conditional()) {
            if (step.branch_end != 0) index = step.branch_end - 1;
        } else if (step.kind == Step::Kind::Include) {
            add_contents(*step.included, 0, step.included->steps.size(), contents);
        } else if (step.kind == Step::Kind::Define ||
                   (step.kind == Step::Kind::Undef && step.begin < step.end)) {
            add_once(contents.changes, file.tokens[step.begin].symbol);
        } else if (step.kind == Step::Kind::Text) {
            add_macros(file.tokens_of(step), contents.reads);
        } else if (step.kind == Step::Kind::OptionValue) {
            add_once(contents.reads, step.name);
        }
    }
}

void MacroIndex::add_macros(std::span<const Token> tokens, std::vector<Symbol>& names) const {
    for (const Token& token : tokens) {
        if (is_macro_.get(token.symbol)) add_once(names, token.symbol);
    }
}

void MacroIndex::add_change(Symbol option, const Preprocessed& before, const Preprocessed& after,
                            NameFootprint& footprint) const {
    std::vector<Symbol> changed = {option};
    std::vector<const Step*> reached;
    for (const Step* step : flipped_branches(before, after, reached)) {
        const BranchNames& names = branches_.at(step);
        append(footprint.reads, names.condition);
        if (!was_taken(step, before) && !was_taken(step, after)) continue;
        append(changed, names.is_open_ended ? is_macro_.keys() : names.contents.changes);
        append(footprint.reads, names.contents.reads);
    }

    thread_local SymbolMap<bool> scratch;
    SymbolMap<bool>& is_changed = scratch;
    is_changed.clear();
    for (std::size_t next = 0; next < changed.size(); ++next) {
        if (!std::exchange(is_changed[changed[next]], true))
            append(changed, users_.get(changed[next]));
    }
    append(footprint.changes, is_changed.keys());

    // A condition that this change does not flip may still flip under it and another together.
    for (const Step* step : reached) {
        const std::vector<Symbol>& names = branches_.at(step).condition;
        if (std::any_of(names.begin(), names.end(),
                        [&](Symbol name) { return is_changed.get(name); }))
            append(footprint.reads, names);
    }
}

}  // namespace shaderpack
