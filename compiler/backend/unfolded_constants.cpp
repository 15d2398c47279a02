#include "compiler/backend/unfolded_constants.h"

#include <algorithm>

#include "compiler/backend/glsl_features.h"
#include "compiler/backend/name_table.h"

namespace shaderpack {
namespace {

bool is_unfolded(Symbol function) {
    static const SymbolMap<bool> table = name_table(
        "acosh asinh atanh bitCount bitfieldExtract bitfieldInsert bitfieldReverse cosh "
        "determinant "
        "findLSB findMSB floatBitsToInt floatBitsToUint fma intBitsToFloat inverse ldexp "
        "matrixCompMult packHalf2x16 packSnorm2x16 packSnorm4x8 packUnorm2x16 "
        "packUnorm4x8 sinh tanh "
        "transpose uintBitsToFloat unpackHalf2x16 unpackSnorm2x16 unpackSnorm4x8 "
        "unpackUnorm2x16 "
        "unpackUnorm4x8");
    return table.get(function);
}

bool has_comma_operator(Node node) {
    for (const Node child : node) {
        if (has_comma_operator(child)) return true;
    }
    return node.kind() == NodeKind::Binary && node.symbol() == ","_k;
}

class Demotion {
public:
    Demotion(Editor& editor, Purpose purpose) : editor_(editor), purpose_(purpose) {}

    void visit(Item& item) {
        const auto taints = [&](Symbol name) {
            return is_unfolded(name) || contains(globals_, name);
        };
        if (!item->has_comma_operator && std::ranges::none_of(item->uses, taints)) return;

        const std::vector<TokenRange> cuts = find_cuts(*item.syntax);
        const std::vector<TokenRange> sizes = find_sizes(*item.syntax);
        if (cuts.empty() && sizes.empty()) return;
        if (item->storage == "const"_k && !cuts.empty())
            globals_.insert(globals_.end(), item->declares.begin(), item->declares.end());
        editor_.rewrite(item,
                        hash_of(std::span(cuts), hash_of(std::span(sizes), hash_of("unfolded"))),
                        [&](const Declaration&, Edits& edits) {
                            for (const TokenRange cut : cuts) edits.remove(cut);
                            for (const TokenRange size : sizes)
                                edits.replace(size, std::array{"64"_sym});
                        });
    }

private:
    std::vector<TokenRange> find_cuts(const Declaration& declaration) {
        std::vector<TokenRange> cuts;
        owners_.clear();
        for (const Name& name : declaration.names) {
            if (name.role != Name::Role::DeclaresVariable || contains(owners_, name.owner))
                continue;
            const Node owner = declaration.node(name.owner);
            const Node value = declaration.node(name.declarator).child(NodeKind::Initializer);
            const std::uint32_t qualifier = owner.find_qualifier("const"_k);
            if (!value) continue;
            if (qualifier != no_index && only_glslang_refuses(declaration, owner)) {
                cuts.push_back({qualifier, qualifier + 1});
                owners_.push_back(name.owner);
            } else if (declaration.storage == "uniform"_k &&
                       only_glslang_refuses(declaration, value)) {
                cuts.push_back({value.first_token(), value.end_token()});
            }
        }
        return cuts;
    }

    std::vector<TokenRange> find_sizes(const Declaration& declaration) const {
        std::vector<TokenRange> sizes;
        const bool is_folded =
            declaration.function || (declaration.storage != "uniform"_k &&
                                     editor_.tree.tolerated.has(Construct::FoldedSize));
        if (purpose_ == Purpose::Code || !is_folded) return sizes;
        for (const Name& name : declaration.names) {
            const Node size = name.role == Name::Role::DeclaresVariable
                                  ? declaration.node(name.declarator).child(NodeKind::ArraySize)
                                  : Node();
            if (size && size.first() && only_glslang_refuses(declaration, size))
                sizes.push_back({size.first().first_token(), size.first().end_token()});
        }
        return sizes;
    }

    bool only_glslang_refuses(const Declaration& declaration, Node node) const {
        const auto names = declaration.names_in({node.first_token(), node.end_token()});
        const auto taints = [&](const Name& name) {
            if (!name.is_use()) return false;
            if (name.local != no_index)
                return contains(owners_, declaration.names[name.local].owner);
            return is_unfolded(declaration.tokens[name.token]) ||
                   contains(globals_, declaration.tokens[name.token]);
        };
        return (has_comma_operator(node) || std::ranges::any_of(names, taints)) &&
               std::all_of(names.begin(), names.end(),
                           [&](const Name& name) { return is_constant(declaration, name); });
    }

    bool is_constant(const Declaration& declaration, const Name& name) const {
        if (name.role != Name::Role::UsesVariable && name.role != Name::Role::Calls) return true;
        if (name.local != no_index) {
            const Name& local = declaration.names[name.local];
            return local.role == Name::Role::DeclaresVariable &&
                   declaration.node(local.owner).has_qualifier("const"_k);
        }
        const Symbol symbol = declaration.tokens[name.token];
        const Site site = find_declaration(editor_.tree, symbol);
        if (site.item == no_index)
            return name.role == Name::Role::Calls &&
                   missing_feature(symbol, editor_.tree, editor_.tree.version) == nullptr;
        const Item& global = editor_.tree.items[site.item];
        if (name.role == Name::Role::Calls) return !global->function;
        return global->storage == "const"_k || contains(globals_, symbol);
    }

    Editor& editor_;
    Purpose purpose_;
    std::vector<Symbol> globals_;        ///< Demoted so far in the stage.
    std::vector<std::uint32_t> owners_;  ///< Demoted so far in the declaration.
};

}  // namespace

void demote_unfolded_constants(Editor& editor, Purpose purpose) {
    Demotion demotion(editor, purpose);
    for (Item& item : editor.tree.items) demotion.visit(item);
}

}  // namespace shaderpack
