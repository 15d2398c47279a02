#include "compiler/spirv/vulkan_form.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <tsl/robin_set.h>

#include "compiler/backend/dialect.h"
#include "compiler/source/text.h"
#include "compiler/syntax/live_code.h"

namespace shaderpack {
namespace {

using Where = Substitution::Where;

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
    const LiveCode reach(editor.tree);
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
    adapt_to_glslang(editor, Purpose::Code);
    editor.tree.profile = "core"_sym;
    keep_what_main_reaches(editor);
    replace_old_words(editor);
    fix_block_layouts(editor);
    raise_precision(editor);
}

}  // namespace shaderpack
