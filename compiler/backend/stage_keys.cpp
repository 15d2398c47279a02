#include "compiler/backend/stage_keys.h"

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include "compiler/source/limits.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

bool has_unsized_array(const Declaration& declaration) {
    if (declaration.constant_ranges.empty() || declaration.kind != NodeKind::Variables)
        return false;
    const Node variables = declaration.root();
    const auto is_unsized = [](Node size) { return size && !size.first(); };
    for (Node declarator = variables.first().next(); declarator; ++declarator) {
        if (declarator.child(NodeKind::Initializer)) continue;
        if (is_unsized(declarator.child(NodeKind::ArraySize)) ||
            is_unsized(variables.first().child(NodeKind::ArraySize)))
            return true;
    }
    return false;
}

Hash interface_hash(const Declaration& declaration) {
    if (declaration.storage == "uniform"_k || declaration.storage == "buffer"_k)
        return declaration.hash;
    Hash hash = 0;
    for (const Symbol token : declaration.tokens)
        hash = combine(hash, (token == "out"_k ? "in"_k : token).id());
    return hash;
}

/// A function's result, name and parameters, less the names of those.
Hash prototype_hash(const Declaration& function) {
    const Node root = function.root();
    const Node prototype = root.kind() == NodeKind::Function ? root.first() : root;
    Hash hash = function.function.id();
    for (const Node part : prototype) {
        const Node declarator = part.child(NodeKind::Declarator);
        for (std::uint32_t at = part.first_token(); at < part.end_token(); ++at) {
            if (!declarator || at != declarator.token())
                hash = combine(hash, function.tokens[at].id());
        }
        hash = combine(hash, 0);
    }
    return hash;
}

/// Follows calls by name, and leaves out those of a name's own overloads unless it has a prototype.
class CycleSearch {
public:
    explicit CycleSearch(const StageTree& tree) {
        for (const Item& item : tree.items) {
            if (item->kind == NodeKind::Prototype) functions_[item->function].has_prototype = true;
            if (item->kind == NodeKind::Function)
                functions_[item->function].bodies.push_back(item.syntax);
        }
    }

    /// Also true for a chain of calls that is too long to follow.
    bool finds_one_from(Symbol name, std::size_t depth = 0) {
        const auto found = functions_.find(name);
        if (found == functions_.end() || found->second.is_clear) return false;
        Overloads& function = found.value();
        if (std::exchange(function.is_entered, true) || depth > limits::nesting) return true;
        for (const Declaration* body : function.bodies) {
            for (const Symbol use : body->uses) {
                if ((use != name || function.has_prototype) && finds_one_from(use, depth + 1))
                    return true;
            }
        }
        function.is_clear = true;
        return false;
    }

private:
    struct Overloads {
        std::vector<const Declaration*> bodies;
        bool has_prototype = false;
        bool is_entered = false;
        bool is_clear = false;
    };

    tsl::robin_map<Symbol, Overloads> functions_;
};

/// Whether prototypes could leave a call with no body, or close a cycle of calls. Only the linker
/// sees those, in the whole stage.
bool prototypes_need_linker(const StageTree& tree) {
    tsl::robin_set<Hash> bodies;
    for (const Item& item : tree.items) {
        if (item->kind == NodeKind::Function) bodies.insert(prototype_hash(*item.syntax));
    }
    CycleSearch cycles(tree);
    return std::ranges::any_of(tree.items, [&](const Item& item) {
        return item->kind == NodeKind::Prototype &&
               (!bodies.contains(prototype_hash(*item.syntax)) ||
                cycles.finds_one_from(item->function));
    });
}

class KeyPass {
public:
    KeyPass(const StageTree& tree, Globals& globals)
        : tree_(tree), globals_(globals), environment_(tree.header_hash()) {
        // Their arrays are sized by layouts that may come after the code that indexes them.
        summary_.indivisible = tree.stage != Stage::Vertex && tree.stage < Stage::Fragment;
    }

    ItemKeys add(std::uint32_t index, const Declaration& declaration) {
        Hash clash = declaration.kind == NodeKind::Function ? 1 : 0;
        for (const Symbol name : declaration.declares)
            clash = combine(clash, globals_.get(name).type);
        const bool is_redeclared =
            declaration.function == Symbol() &&
            std::any_of(declaration.declares.begin(), declaration.declares.end(),
                        [&](Symbol name) { return globals_.get(name).type != 0; });
        const Hash type = combine(
            with_uses(declaration.signature_shape_hash, declaration, declaration.signature_uses),
            clash);
        const Hash surroundings = claims_location(declaration)
                                      ? locations_ =
                                            combine(combine(locations_, type), environment_)
                                      : environment_;

        ItemKeys keys{0, combine(type, surroundings), environment_};
        keys.whole = declaration.hidden.empty()
                         ? keys.signature
                         : with_uses(combine(declaration.shape_hash, keys.signature), declaration,
                                     declaration.uses);

        const Symbol storage = declaration.storage;
        const bool is_interface = storage == "uniform"_k || storage == "in"_k ||
                                  storage == "out"_k || storage == "buffer"_k;
        const Hash value =
            storage == "const"_k ? with_values(combine(type, declaration.hash), declaration) : type;
        const Hash shared =
            is_interface ? with_values(interface_hash(declaration), declaration) : 0;
        for (const Symbol name : declaration.declares) {
            globals_[name] = {type, value};
            if (is_interface) summary_.interface.push_back({name, storage, index, shared});
        }
        if (sets_defaults(declaration)) environment_ = combine(environment_, keys.whole);
        note_ties(index, is_redeclared);
        summary_.key = combine(summary_.key, keys.whole);
        return keys;
    }

    StageSummary finish() {
        summary_.indivisible |= !has_main_ || (has_prototype_ && prototypes_need_linker(tree_));
        std::sort(summary_.interface.begin(), summary_.interface.end(),
                  [](const InterfaceEntry& a, const InterfaceEntry& b) { return a.name < b.name; });
        return std::move(summary_);
    }

private:
    Hash with_uses(Hash seed, const Declaration& declaration, const std::vector<Symbol>& uses) {
        if (uses.empty()) return seed;
        scratch_.clear();
        for (const Symbol name : uses) scratch_.push_back(globals_.get(name).type);
        for (const Symbol name : declaration.constant_uses) {
            if (contains(uses, name)) scratch_.push_back(globals_.get(name).value);
        }
        return hash_of(std::span(scratch_), seed);
    }

    Hash with_values(Hash seed, const Declaration& declaration) const {
        for (const Symbol name : declaration.uses) seed = combine(seed, globals_.get(name).value);
        return seed;
    }

    /// Whether a declaration that sets defaults could be refused for what comes before it.
    bool follows_use(std::uint32_t index) {
        const Declaration& declaration = *tree_.items[index].syntax;
        if (declaration.kind == NodeKind::InterfaceBlock) return seen_function_;
        if (declaration.uses.empty() && declaration.declares.empty()) return false;
        for (; uses_listed_ < index; ++uses_listed_) {
            const std::vector<Symbol>& uses = tree_.items[uses_listed_]->uses;
            used_.insert(uses.begin(), uses.end());
        }
        const auto is_used = [&](Symbol name) { return used_.contains(name); };
        return std::any_of(declaration.uses.begin(), declaration.uses.end(), is_used) ||
               std::any_of(declaration.declares.begin(), declaration.declares.end(), is_used);
    }

    /// The rules that glslang applies across functions. A local prototype allows missing bodies and
    /// mutual recursion; an unsized array takes its size from its uses; some declarations must come
    /// before any use; and some built-in outputs exclude each other.
    void note_ties(std::uint32_t index, bool is_redeclared) {
        const Declaration& declaration = *tree_.items[index].syntax;
        has_prototype_ |= declaration.kind == NodeKind::Prototype;
        summary_.indivisible |= is_redeclared ||
                                (sets_defaults(declaration) && follows_use(index)) ||
                                has_unsized_array(declaration);
        if (declaration.kind != NodeKind::Function) return;
        seen_function_ = true;
        has_main_ |= declaration.function == "main"_k;
        summary_.indivisible |= declaration.has_local_prototype;
        for (const Symbol output : exclusive_outputs_)
            summary_.indivisible |= declaration.mentions_name(output);
    }

    const std::array<Symbol, 3> exclusive_outputs_ = {"gl_FragColor"_sym, "gl_FragData"_sym,
                                                      "gl_ClipVertex"_sym};
    const StageTree& tree_;
    Globals& globals_;
    Hash environment_;
    Hash locations_ = 0;
    StageSummary summary_;
    std::vector<Hash> scratch_;
    tsl::robin_set<Symbol> used_;  ///< By the first `uses_listed_` items.
    std::uint32_t uses_listed_ = 0;
    bool seen_function_ = false;
    bool has_main_ = false;
    bool has_prototype_ = false;
};

}  // namespace

StageSummary compute_keys(
    const StageTree& tree,
    const std::function<void(std::uint32_t, const ItemKeys&, const Globals&)>& visit) {
    thread_local Globals globals;
    globals.clear();
    KeyPass pass(tree, globals);
    for (std::uint32_t index = 0; index < tree.items.size(); ++index) {
        visit(index, pass.add(index, *tree.items[index].syntax), globals);
    }
    return pass.finish();
}

bool sets_defaults(const Declaration& declaration) {
    return declaration.kind == NodeKind::Defaults || declaration.declares_built_in;
}

bool claims_location(const Declaration& declaration) {
    if (declaration.constant_ranges.empty() || !declaration.storage) return false;
    return declaration.mentions_name("location"_sym) ||
           declaration.mentions_name("xfb_offset"_sym) ||
           contains(declaration.tokens, "atomic_uint"_sym);
}

}  // namespace shaderpack
