#include "compiler/syntax/name_index.h"

#include <algorithm>
#include <utility>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// Kept between declarations, because it is as large as the vocabulary.
SymbolMap<std::uint32_t>& scratch_table() {
    thread_local SymbolMap<std::uint32_t> table;
    table.clear();
    return table;
}

bool is_reserved(std::string_view name) {
    return name.starts_with("iris_") || name.starts_with("irisMain") ||
           name.starts_with("moj_import");
}

Symbol storage_of(Node root) {
    if (root.kind() == NodeKind::Function || root.kind() == NodeKind::Prototype) return {};
    for (const Symbol storage : {"uniform"_k, "in"_k, "out"_k, "varying"_k, "attribute"_k,
                                 "const"_k, "buffer"_k, "shared"_k}) {
        if (root.has_qualifier(storage)) return storage;
    }
    return {};
}

}  // namespace

NameIndexer::NameIndexer(Declaration& declaration)
    : declaration_(declaration), visible_(scratch_table()) {}

std::uint32_t NameIndexer::add(Name::Role role, std::uint32_t token) {
    Name& name = declaration_.names.emplace_back(Name{role, token});
    if (name.is_use()) name.local = visible_.get(declaration_.tokens[token]) - 1;
    return static_cast<std::uint32_t>(declaration_.names.size() - 1);
}

void NameIndexer::declare(std::uint32_t name) {
    const Name& declared = declaration_.names[name];
    const Symbol symbol = declaration_.tokens[declared.token];
    if (!in_function()) {
        declaration_.declares_built_in |= symbol.text().starts_with("gl_");
        return declaration_.declares.push_back(symbol);
    }
    declaration_.has_local_prototype |= declared.role == Name::Role::DeclaresFunction;

    const std::uint32_t shadowed = std::exchange(visible_[symbol], name + 1);
    const bool repeated =
        shadowed != 0 &&
        std::any_of(locals_.begin() + std::ptrdiff_t(scope_starts_.back()), locals_.end(),
                    [&](const Local& local) { return local.symbol == symbol; });
    const bool is_variable = declared.role == Name::Role::DeclaresVariable ||
                             declared.role == Name::Role::DeclaresParameter;
    declaration_.has_unusual_scopes |= repeated || !is_variable;
    locals_.push_back({symbol, shadowed});
}

void NameIndexer::declare_members(std::size_t first_name) {
    for (auto name = static_cast<std::uint32_t>(first_name); name < declaration_.names.size();
         ++name) {
        if (declaration_.names[name].role == Name::Role::DeclaresMember) declare(name);
    }
}

std::uint32_t NameIndexer::own(std::uint32_t node) {
    const std::uint32_t first = declaration_.nodes[node].begin;
    for (auto name = declaration_.names.rbegin();
         name != declaration_.names.rend() && name->token >= first; ++name) {
        if (name->declarator != no_index && name->owner == no_index) name->owner = node;
    }
    return node;
}

void NameIndexer::close_scope() {
    for (; locals_.size() > scope_starts_.back(); locals_.pop_back()) {
        visible_[locals_.back().symbol] = locals_.back().shadowed;
    }
    scope_starts_.pop_back();
}

void NameIndexer::finish() {
    const Node root = declaration_.root();
    declaration_.kind = root.kind();
    declaration_.storage = storage_of(root);
    if (root.kind() == NodeKind::Function || root.kind() == NodeKind::Prototype)
        declaration_.function = root.symbol();
    index_mentions();
    find_signature();
}

void NameIndexer::index_mentions() {
    constexpr std::uint32_t is_listed = 1U << 31;
    SymbolMap<std::uint32_t>& counts = scratch_table();
    for (const Name& name : declaration_.names) {
        const Symbol symbol = declaration_.tokens[name.token];
        std::uint32_t& count = ++counts[symbol];
        if (count == 1 && declaration_.reserved_name == no_index && is_reserved(symbol.text())) {
            declaration_.reserved_name = name.token;
        }
        if (!name.is_use() || name.local != no_index || (count & is_listed) != 0) continue;
        count |= is_listed;
        declaration_.uses.push_back(symbol);
    }
    declaration_.mentions.reserve(counts.keys().size());
    for (const Symbol symbol : counts.keys()) {
        declaration_.mentions.push_back({symbol, counts.get(symbol) & ~is_listed});
        declaration_.name_filter.add(symbol);
    }
    std::sort(declaration_.mentions.begin(), declaration_.mentions.end(),
              [](const auto& a, const auto& b) { return a.name < b.name; });
}

void NameIndexer::find_signature() {
    const Node root = declaration_.root();
    for (const Node child : root) {
        Node hidden = child.kind() == NodeKind::Block ? child : Node();
        if (child.kind() == NodeKind::Declarator && !initializer_is_visible(root, child)) {
            hidden = child.child(NodeKind::Initializer);
        }
        if (hidden) declaration_.hidden.push_back({hidden.first_token(), hidden.end_token()});
    }
    for_each_signature_range(declaration_, [&](TokenRange range) {
        for (const Name& name : declaration_.names_in(range)) {
            if (name.is_use() && name.local == no_index)
                add_once(declaration_.signature_uses, declaration_.tokens[name.token]);
        }
    });
}

}  // namespace shaderpack
