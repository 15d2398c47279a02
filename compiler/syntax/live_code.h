#pragma once

#include <algorithm>
#include <vector>

#include <tsl/robin_set.h>

#include "compiler/source/text.h"
#include "compiler/syntax/stage_tree.h"

namespace shaderpack {

/// The declarations that a stage needs, and the names that they use.
class LiveCode {
public:
    explicit LiveCode(const StageTree& tree) : tree_(tree), reached_(tree.items.size()) {
        for (std::uint32_t index = 0; index < tree.items.size(); ++index) {
            for (const Symbol name : tree.items[index]->declares)
                declarers_.emplace_back(name, index);
            if (tree.items[index]->kind == NodeKind::Function)
                functions_.push_back(tree.items[index]->function);
        }
        std::sort(declarers_.begin(), declarers_.end());
        for (std::uint32_t index = 0; index < tree.items.size(); ++index) {
            if (is_root(*tree.items[index].syntax)) add(index);
        }
        while (!pending_.empty()) {
            const Item& item = tree.items[pending_.back()];
            pending_.pop_back();
            for (const Symbol name : item->uses) use(name);
        }
    }

    bool has(std::size_t item) const { return reached_[item]; }
    bool uses(Symbol name) const { return used_.contains(name); }

private:
    bool is_root(const Declaration& declaration) const {
        const bool is_output = declaration.storage == "out"_k ||
                               (declaration.storage == "varying"_k && tree_.stage == Stage::Vertex);
        return is_output || declaration.function == "main"_k || declaration.declares_built_in ||
               declaration.kind == NodeKind::Defaults || has_side_effects(declaration);
    }

    /// A global's initial value is computed even if nothing reads it.
    bool has_side_effects(const Declaration& declaration) const {
        if (declaration.kind != NodeKind::Variables || declaration.storage) return false;
        return std::any_of(
            declaration.nodes.begin(), declaration.nodes.end(), [&](const NodeData& node) {
                const Symbol token = declaration.tokens[node.token];
                return node.kind == NodeKind::Assignment || token == "++"_k || token == "--"_k ||
                       (node.kind == NodeKind::Call && contains(functions_, token));
            });
    }

    void add(std::uint32_t item) {
        if (!reached_[item]) pending_.push_back(item);
        reached_[item] = true;
    }

    void use(Symbol name) {
        if (!used_.insert(name).second) return;
        auto declarer = std::lower_bound(declarers_.begin(), declarers_.end(), std::pair(name, 0U));
        for (; declarer != declarers_.end() && declarer->first == name; ++declarer)
            add(declarer->second);
    }

    const StageTree& tree_;
    std::vector<std::pair<Symbol, std::uint32_t>> declarers_;
    std::vector<Symbol> functions_;
    std::vector<bool> reached_;
    std::vector<std::uint32_t> pending_;
    tsl::robin_set<Symbol> used_;
};

}  // namespace shaderpack
