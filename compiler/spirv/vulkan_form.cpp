#include "compiler/spirv/vulkan_form.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <tsl/robin_set.h>

#include "compiler/backend/dialect.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using Where = Substitution::Where;

/// The declarations that a stage needs, and the names that they use.
class Reach {
public:
    explicit Reach(const StageTree& tree) : tree_(tree), reached_(tree.items.size()) {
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

bool is_loose_uniform(const Item& item) {
    return item->storage == "uniform"_k && item->kind == NodeKind::Variables &&
           !item->root().first().child(NodeKind::Struct);
}

Item with_only(Item item, Node declarator, Editor& editor) {
    if (item->declares.size() == 1) return item;
    editor.rewrite(item, hash_of("only", declarator.index()),
                   [&](const Declaration& whole, Edits& edits) {
                       const std::uint32_t first = whole.root().first().end_token();
                       const auto last = static_cast<std::uint32_t>(whole.tokens.size() - 1);
                       if (first < declarator.first_token())
                           edits.remove({first, declarator.first_token()});
                       if (declarator.end_token() < last)
                           edits.remove({declarator.end_token(), last});
                   });
    return item;
}

/// glslang gathers loose uniforms into a block in the order that it meets them. They go first and
/// by name, so that the members of every stage's block are in the order of the program's.
void keep_what_main_reaches(Editor& editor) {
    const Reach reach(editor.tree);
    std::vector<Item> uniforms;
    std::vector<Item> rest;
    for (std::size_t index = 0; index < editor.tree.items.size(); ++index) {
        const Item& item = editor.tree.items[index];
        if (!reach.has(index)) continue;
        if (!is_loose_uniform(item)) {
            rest.push_back(item);
            continue;
        }
        for (Node declarator = item->root().first().next(); declarator; ++declarator) {
            if (!reach.uses(declarator.symbol())) continue;
            const Item single = with_only(item, declarator, editor);
            (single->uses.empty() ? uniforms : rest).push_back(single);
        }
    }
    std::stable_sort(uniforms.begin(), uniforms.end(), [](const Item& a, const Item& b) {
        return a->declares[0].text() < b->declares[0].text();
    });
    uniforms.insert(uniforms.end(), rest.begin(), rest.end());
    editor.tree.items = std::move(uniforms);
}

/// A word that means something else, or nothing, in Vulkan's GLSL.
struct OldWord {
    std::string renamed;   ///< For where the author declares it.
    std::string function;  ///< What replaces the built-in function of this name, if there is one.
};

std::map<Symbol, OldWord> make_old_words() {
    std::map<Symbol, OldWord> words;
    const auto add = [&](const std::string& name, const std::string& function = {}) {
        words[Symbol::intern(name)] = {std::string(renamed_prefix) + name, function};
    };
    for (const char* name : {"sampler", "samplerShadow", "subpassInput", "textureBuffer"})
        add(name);
    for (const char* shape : {"1D", "2D", "3D", "Cube", "2DRect", "1DArray", "2DArray"}) {
        for (const char* kind : {"", "Lod", "Grad", "Proj", "ProjLod", "ProjGrad"}) {
            for (const char* form :
                 {"texture{}{}", "texture{}{}ARB", "shadow{}{}", "shadow{}{}ARB"})
                add(fmt::format(fmt::runtime(form), shape, kind), fmt::format("texture{}", kind));
        }
    }
    return words;
}

void replace_old_words(Editor& editor) {
    static const std::map<Symbol, OldWord> old_words = make_old_words();
    std::map<Symbol, bool> is_authors;
    for (const Item& item : editor.tree.items) {
        for (const Declaration::Mention& mention : item->mentions) {
            if (!old_words.contains(mention.name)) continue;
            is_authors[mention.name] |=
                std::any_of(item->names.begin(), item->names.end(), [&](const Name& name) {
                    return name.is_declaration() && item->tokens[name.token] == mention.name;
                });
        }
    }
    std::vector<Substitution> substitutions;
    for (const auto& [name, declared] : is_authors) {
        const OldWord& word = old_words.at(name);
        if (declared) {
            substitutions.push_back({name, word.renamed, Where::Everywhere});
        } else if (!word.function.empty()) {
            const bool compares = name.text().starts_with("shadow");
            substitutions.push_back(
                {name, word.function, compares ? Where::WrappedCalls : Where::Calls});
        }
    }
    editor.substitute(substitutions);
}

/// Vulkan has no layout that is left to the driver.
void fix_block_layouts(Editor& editor) {
    for (Item& item : editor.tree.items) {
        if (item->kind != NodeKind::InterfaceBlock && item->kind != NodeKind::Defaults) continue;
        editor.rewrite(item, hash_of("std140"), [](const Declaration& block, Edits& edits) {
            for (const NodeData& node : block.nodes) {
                const Symbol word = block.tokens[node.token];
                if (node.kind == NodeKind::LayoutItem &&
                    (word == "shared"_k || word == "packed"_sym))
                    edits.replace(node.token, "std140"_sym);
            }
        });
    }
}

/// OpenGL ignores precision qualifiers, but Vulkan obeys them.
void raise_precision(Editor& editor) {
    for (Item& item : editor.tree.items) {
        editor.rewrite(item, hash_of("highp"), [](const Declaration& declaration, Edits& edits) {
            for (std::uint32_t at = 0; at < declaration.tokens.size(); ++at) {
                if (declaration.tokens[at] == "mediump"_k || declaration.tokens[at] == "lowp"_k)
                    edits.replace(at, "highp"_k);
            }
        });
    }
}

}  // namespace

void to_vulkan_form(Editor& editor) {
    // Adapting would turn subroutines into stubs, which would compile and do the wrong thing.
    const bool has_subroutines =
        std::any_of(editor.tree.items.begin(), editor.tree.items.end(),
                    [](const Item& item) { return contains(item->tokens, "subroutine"_k); });
    if (!has_subroutines) adapt_to_glslang(editor);
    editor.tree.profile = "core"_sym;
    keep_what_main_reaches(editor);
    replace_old_words(editor);
    fix_block_layouts(editor);
    raise_precision(editor);
}

}  // namespace shaderpack
