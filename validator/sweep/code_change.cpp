#include "validator/sweep/code_change.h"

#include <algorithm>
#include <utility>

#include "compiler/backend/stage_keys.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

// Changes can also meet in things that have no name. These stand for them.
const Symbol limited_resources = Symbol::intern("(resources)");
const Symbol locations = Symbol::intern("(locations and render targets)");

/// The positions of a longest rising run in `values`, skipping `no_index`.
std::vector<std::uint32_t> longest_rise(const std::vector<std::uint32_t>& values) {
    std::vector<std::uint32_t> ends;
    std::vector<std::uint32_t> previous(values.size(), no_index);
    for (std::uint32_t at = 0; at < values.size(); ++at) {
        if (values[at] == no_index) continue;
        const auto slot = std::partition_point(
            ends.begin(), ends.end(), [&](std::uint32_t end) { return values[end] < values[at]; });
        if (slot != ends.begin()) previous[at] = slot[-1];
        if (slot == ends.end()) {
            ends.push_back(at);
        } else {
            *slot = at;
        }
    }
    for (std::size_t i = ends.size(); i > 1; --i) ends[i - 2] = previous[ends[i - 1]];
    return ends;
}

bool same_comments(const Preprocessed& a, const Preprocessed& b) {
    return std::equal(a.comments.begin(), a.comments.end(), b.comments.begin(), b.comments.end(),
                      [](const KeptStep& x, const KeptStep& y) { return x.step == y.step; });
}

}  // namespace

Outline::Outline(const StageTree& tree) : tree_(tree) {
    const std::vector<Symbol> unused =
        tree.keeps_unused_functions ? std::vector<Symbol>() : unused_function_names(tree);
    for (std::uint32_t index = 0; index < tree.items.size(); ++index) {
        const Item& item = tree.items[index];
        has_prototypes_ |= item->kind == NodeKind::Prototype || item->has_local_prototype;
        if (item->kind == NodeKind::Function) {
            add_function(index, std::binary_search(unused.begin(), unused.end(), item->function));
        } else {
            add_unit(index, {0, static_cast<std::uint32_t>(item->tokens.size())}, false);
        }
    }
    find_resources();
}

void Outline::add_function(std::uint32_t item, bool is_dead) {
    const std::vector<Symbol>& tokens = tree_.items[item]->tokens;
    std::vector<std::uint32_t> open;
    std::uint32_t begin = 0;
    int brackets = 0;
    for (std::uint32_t at = 0; at < tokens.size(); ++at) {
        const Symbol token = tokens[at];
        brackets += (token == "("_k ? 1 : 0) - (token == ")"_k ? 1 : 0);
        if (token != "{"_k && token != "}"_k && (token != ";"_k || brackets > 0)) continue;
        const auto index = static_cast<std::uint32_t>(units_.size());
        add_unit(item, {std::exchange(begin, at + 1), at + 1}, is_dead);
        if (token == "{"_k) open.push_back(index);
        if (token != "}"_k) continue;
        units_[index].partner = open.back();
        units_[open.back()].partner = index;
        open.pop_back();
    }
}

void Outline::add_unit(std::uint32_t item, TokenRange tokens, bool is_dead) {
    const Item& holder = tree_.items[item];
    const Location site =
        tree_.source->site_of(tree_.source->tokens[holder.first_token + tokens.end - 1]);
    Hash key = hash_of(std::span(holder->tokens).subspan(tokens.begin, tokens.end - tokens.begin),
                       Hash{site.offset} * 2 + (is_dead ? 1 : 0));
    const auto index = static_cast<std::uint32_t>(units_.size());
    while (!by_key_.try_emplace(key, index).second) key = combine(key, 0);
    units_.push_back({item, tokens, index, is_dead, key});
}

void Outline::find_resources() {
    // Only a stage with many varyings can run out of them.
    constexpr std::ptrdiff_t many_varyings = 16;
    const auto is_varying = [](const Item& item) {
        return item->storage == "in"_k || item->storage == "out"_k || item->storage == "varying"_k;
    };
    const bool counts_varyings =
        std::count_if(tree_.items.begin(), tree_.items.end(), is_varying) > many_varyings;

    thread_local SymbolMap<bool> scratch;
    SymbolMap<bool>& reached = scratch;
    reached.clear();
    reached["main"_k] = true;
    for (auto item = tree_.items.rbegin(); item != tree_.items.rend(); ++item) {
        for (const Symbol name : (*item)->declares) {
            if (!reached.get(name)) continue;
            for (const Symbol use : (*item)->uses) reached[use] = true;
            const std::string_view type =
                (*item)->kind == NodeKind::Variables ? (*item)->root().first().symbol().text() : "";
            if (has_text(type, "sampler") || has_text(type, "image") ||
                (*item)->storage == "shared"_k || (counts_varyings && is_varying(*item))) {
                resources_.push_back(name);
            }
        }
    }
    std::sort(resources_.begin(), resources_.end());
}

class Outline::Comparison {
public:
    Comparison(const Outline& before, const Outline& after, Footprint& footprint)
        : sides_{Side{before}, Side{after}}, footprint_(footprint) {
        std::vector<std::uint32_t> candidates;
        for (const Unit& unit : after.units_) {
            const auto found = before.by_key_.find(unit.key);
            candidates.push_back(found != before.by_key_.end() ? found->second : no_index);
        }
        for (const std::uint32_t unit : longest_rise(candidates)) {
            sides_[1].match[unit] = candidates[unit];
            sides_[0].match[candidates[unit]] = unit;
        }
        while (widen(0) || widen(1)) continue;
    }

    void add_stretches(std::uint32_t stage) const {
        std::uint32_t gap = 0;
        std::uint32_t expected = 0;
        for (std::uint32_t unit = 0; unit <= sides_[0].match.size(); ++unit) {
            const auto match = unit < sides_[0].match.size()
                                   ? sides_[0].match[unit]
                                   : static_cast<std::uint32_t>(sides_[1].match.size());
            if (match == no_index) continue;
            if (unit > gap || match > expected) footprint_.stretches.push_back({stage, gap, unit});
            gap = unit + 1;
            expected = match + 1;
        }
    }

    void add_names() {
        thread_local SymbolMap<bool> scratch;
        SymbolMap<bool>& changed = scratch;
        changed.clear();
        for (const Side& side : sides_) {
            std::uint32_t enclosed_until = 0;
            for (std::uint32_t index = 0; index < side.match.size(); ++index) {
                if (side.match[index] != no_index) continue;
                const Unit& unit = side.outline.units_[index];
                add_changed_unit(side, unit, index < enclosed_until, changed);
                enclosed_until = std::max(enclosed_until, unit.partner + 1);
            }
        }
        // A statement that stays, but uses a changed name, is checked anew with all else that it
        // uses.
        const Side& side = sides_[0];
        for (std::uint32_t index = 0; index < side.match.size() && !changed.keys().empty();
             ++index) {
            const Unit& unit = side.outline.units_[index];
            if (side.match[index] != no_index && !unit.is_dead)
                add_affected_unit(*side.outline.tree_.items[unit.item].syntax, unit, changed);
        }
        footprint_.code.changes.insert(footprint_.code.changes.end(), changed.keys().begin(),
                                       changed.keys().end());
    }

private:
    struct Side {
        explicit Side(const Outline& of) : outline(of), match(of.units_.size(), no_index) {}
        const Outline& outline;
        std::vector<std::uint32_t> match;  ///< For each unit, the same one on the other side.
    };

    /// A changed brace changes the scope, loop or function of everything up to its partner.
    bool widen(std::size_t which) {
        Side& side = sides_[which];
        bool widened = false;
        for (std::uint32_t index = 0; index < side.match.size(); ++index) {
            if (side.match[index] != no_index) continue;
            const auto [first, last] = std::minmax(index, side.outline.units_[index].partner);
            for (std::uint32_t inner = first; inner <= last; ++inner) {
                if (side.match[inner] == no_index) continue;
                sides_[1 - which].match[std::exchange(side.match[inner], no_index)] = no_index;
                widened = true;
            }
        }
        return widened;
    }

    void add_changed_unit(const Side& side, const Unit& unit, bool is_enclosed,
                          SymbolMap<bool>& changed) {
        const StageTree& tree = side.outline.tree_;
        const Item& item = tree.items[unit.item];
        if (unit.tokens.begin == 0) {
            for (const Symbol name : item->declares) changed[name] = true;
            footprint_.is_everything |= sets_defaults(*item.syntax);
            if (claims_location(*item.syntax) ||
                (item->storage == "out"_k && tree.stage == Stage::Fragment))
                changed[locations] = true;
        }
        for (std::uint32_t at = unit.tokens.begin; at < unit.tokens.end; ++at) {
            const Token& token = tree.source->tokens[item.first_token + at];
            for (std::uint32_t id = token.expansion; id != 0;
                 id = tree.source->expansions[id - 1].parent) {
                footprint_.macros.reads.push_back(tree.source->expansions[id - 1].macro);
            }
            // Labels must differ within a switch, and a function must keep one `return`.
            const bool is_label = token.symbol == "case"_k || token.symbol == "default"_k;
            if (is_label && !is_enclosed) changed["case"_k] = true;
            if (token.symbol == "return"_k && &side == sides_.data() && !unit.is_dead)
                changed[return_of(item)] = true;
            if (token.symbol == "gl_FragData"_sym || token.symbol == "gl_FragColor"_sym)
                changed[locations] = true;
        }
        if (unit.is_dead) return;
        for (const Name& name : item->names_in(unit.tokens)) {
            const Symbol symbol = item->tokens[name.token];
            if (name.is_use() && (name.local == no_index ||
                                  !is_changed(side, unit, item->names[name.local].token))) {
                footprint_.code.reads.push_back(symbol);
            } else if (!is_enclosed && (name.role == Name::Role::DeclaresVariable ||
                                        name.role == Name::Role::DeclaresStruct)) {
                changed[symbol] = true;
            }
        }
    }

    static Symbol return_of(const Item& function) {
        return Symbol::intern("(return) " + std::string(function->function.text()));
    }

    /// Whether the unit that holds an earlier token of the same function has changed.
    static bool is_changed(const Side& side, const Unit& later, std::uint32_t token) {
        const Unit* const first = side.outline.units_.data();
        const Unit* const holder = std::partition_point(first, &later, [&](const Unit& unit) {
            return unit.item < later.item || unit.tokens.end <= token;
        });
        return side.match[holder - first] == no_index;
    }

    void add_affected_unit(const Declaration& declaration, const Unit& unit,
                           SymbolMap<bool>& changed) {
        const std::span<const Name> names = declaration.names_in(unit.tokens);
        const auto uses_changed = [&](const Name& name) {
            return name.is_use() && changed.get(declaration.tokens[name.token]);
        };
        if (std::none_of(names.begin(), names.end(), uses_changed)) return;
        // What it declares changes too if its type, size or constant value can have.
        const bool passes_on = std::any_of(names.begin(), names.end(), [&](const Name& name) {
            return (name.role == Name::Role::UsesType && uses_changed(name)) ||
                   (name.owner != no_index &&
                    initializer_is_visible(declaration.node(name.owner),
                                           declaration.node(name.declarator)));
        });
        for (const Name& name : names) {
            if (name.is_use()) footprint_.code.reads.push_back(declaration.tokens[name.token]);
            if (name.is_declaration() && passes_on) changed[declaration.tokens[name.token]] = true;
        }
    }

    std::array<Side, 2> sides_;
    Footprint& footprint_;
};

void Outline::add_change(const Outline& after, std::uint32_t stage, Footprint& footprint) const {
    Comparison comparison(*this, after, footprint);
    const std::size_t stretches = footprint.stretches.size();
    comparison.add_stretches(stage);
    comparison.add_names();
    // With prototypes, two added calls anywhere can close a cycle.
    const bool may_recurse = after.has_prototypes_ && footprint.stretches.size() > stretches;
    if (may_recurse) footprint.code.changes.push_back("(calls)"_sym);
    footprint.is_everything |= tree_.header_hash() != after.tree_.header_hash();
    if (!same_comments(*tree_.source, *after.tree_.source))
        footprint.code.changes.push_back(locations);
    if (!std::includes(resources_.begin(), resources_.end(), after.resources_.begin(),
                       after.resources_.end())) {
        footprint.code.changes.push_back(limited_resources);
    }
}

}  // namespace shaderpack
