#include "validator/rules/glsl/variation.h"

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

bool is_loop(Node node) {
    return node.kind() >= NodeKind::For && node.kind() <= NodeKind::DoWhile;
}

bool holds_token(Node node, std::uint32_t token) {
    return node.first_token() <= token && token < node.end_token();
}

/// From the function's root down to the node.
std::vector<Node> path_to(Code code) {
    std::vector<Node> path;
    for (Node node = code.function->syntax->root(); node;) {
        path.push_back(node);
        if (node == code.node) break;
        for (node = node.first(); node && !holds_token(node, code.node.token());) ++node;
    }
    return path;
}

/// Those of the branches and loops around the path's end, from `first` on.
void add_enclosing_guards(std::span<const Node> path, std::size_t first,
                          std::vector<Guard>& guards) {
    for (std::size_t i = first; i + 1 < path.size(); ++i) {
        const Node node = path[i];
        const Node child = path[i + 1];
        const bool is_lazy =
            node.kind() == NodeKind::Binary && (node.symbol() == "&&"_k || node.symbol() == "||"_k);
        if (is_loop(node)) {
            if (node.kind() == NodeKind::For && child == node.first()) continue;
            guards.push_back({node.kind() == NodeKind::While ? node.first() : node.first().next(),
                              true, node.first_token(), true});
        } else if (child != node.first() &&
                   (is_lazy || node.kind() == NodeKind::If || node.kind() == NodeKind::Switch ||
                    node.kind() == NodeKind::Conditional)) {
            guards.push_back({node.first(), child == node.first().next() && node.symbol() != "||"_k,
                              node.first_token()});
        }
    }
}

/// Assignments before this token can reach the code: those above it, and those in a loop with it.
std::uint32_t reach_of(Code code) {
    const std::vector<Node> path = path_to(code);
    const auto loop = std::ranges::find_if(path, is_loop);
    return loop != path.end() ? loop->end_token() : code.node.first_token();
}

}  // namespace

std::vector<Guard> guards_of(Code code) {
    const std::vector<Node> path = path_to(code);
    std::vector<Guard> guards;
    add_enclosing_guards(path, 0, guards);
    const auto outer_loop = std::ranges::find_if(path, is_loop);
    for (const std::uint32_t index : code.function->notes->jumps) {
        const Node jump = code.function->syntax->node(index);
        const bool is_above = jump.end_token() <= code.node.first_token();
        if (!is_above && (outer_loop == path.end() || jump.symbol() == "continue"_k ||
                          !holds_token(*outer_loop, jump.token())))
            continue;
        const std::vector<Node> way = path_to({code.function, jump});
        const auto shared = std::size_t(std::ranges::mismatch(path, way).in1 - path.begin());
        const auto left = std::find_if(way.rbegin(), way.rend() - 1, [&](Node node) {
            return jump.symbol() != "return"_k &&
                   (is_loop(node) ||
                    (node.kind() == NodeKind::Switch && jump.symbol() == "break"_k));
        });
        if (!holds_token(*left, code.node.token())) continue;

        const std::size_t first = guards.size();
        // The code may be the very condition under which an earlier turn of a loop left.
        add_enclosing_guards(way, way[shared - 1].kind() == NodeKind::If ? shared - 1 : shared,
                             guards);
        const bool leaves_loop = outer_loop != path.end() && jump.symbol() != "continue"_k &&
                                 holds_token(*outer_loop, jump.token());
        for (Guard& guard : std::span(guards).subspan(first)) {
            guard.holds = !guard.holds;
            guard.ends_loop = leaves_loop;
        }
    }
    return guards;
}

bool Variation::varies(Code expression) {
    pending_code_ = {expression};
    return search();
}

bool Variation::varies(Symbol global) {
    pending_globals_ = {global};
    return search();
}

bool Variation::search() {
    while (!pending_code_.empty() || !pending_globals_.empty()) {
        if (pending_globals_.empty()) {
            const Code code = pending_code_.back();
            pending_code_.pop_back();
            follow(code);
            continue;
        }
        const Symbol name = pending_globals_.back();
        pending_globals_.pop_back();
        if (!globals_.insert(name).second) continue;
        if (is_source_(name)) {
            pending_code_.clear();
            pending_globals_.clear();
            globals_.clear();
            locals_.clear();
            return true;
        }
        follow_global(name);
    }
    return false;
}

void Variation::follow(Code code) {
    const Declaration& syntax = *code.function->syntax;
    std::optional<std::uint32_t> reach;
    for (const Name& name : syntax.names_in({code.node.first_token(), code.node.end_token()})) {
        if (!name.is_use()) continue;
        if (name.local == no_index) {
            pending_globals_.push_back(syntax.tokens[name.token]);
            continue;
        }
        if (!reach) reach = reach_of(code);
        follow_local(*code.function, name.local, *reach);
    }
}

void Variation::follow_local(const StageView::Function& function, std::uint32_t local,
                             std::uint32_t end) {
    const Name& declared = function.syntax->names[local];
    const auto [entry, is_new] = locals_.try_emplace({function.item, local}, 0);
    if (is_new && declared.role == Name::Role::DeclaresParameter) {
        for (const auto& [caller, argument] :
             stage_.arguments_for(*function.syntax, function.syntax->node(declared.owner)))
            pending_code_.push_back({caller, argument});
    } else if (is_new && declared.declarator != no_index) {
        pending_code_.push_back({&function, function.syntax->node(declared.declarator)});
    }
    const std::uint32_t begin = entry->second;
    if (end <= begin) return;
    entry->second = end;
    for (const Write& write : function.notes->writes) {
        if (write.local != local) continue;
        const Code code{&function, function.syntax->node(write.node)};
        if (code.node.end_token() > begin && code.node.end_token() <= end &&
            takes_effect(code, function.syntax->node(write.variable)))
            follow_write(code, declared.token);
    }
}

void Variation::follow_global(Symbol name) {
    const GlobalUse& use = stage_.use_of(name);
    if (use.item == no_index) return;
    const Declaration& first = *stage_.tree.items[use.item].syntax;
    const auto follow_uses = [&](const Declaration& declaration) {
        pending_globals_.insert(pending_globals_.end(), declaration.uses.begin(),
                                declaration.uses.end());
    };
    if (first.function) {
        for (const Declaration* overload : stage_.overloads_of(name)) follow_uses(*overload);
        return;
    }
    if (first.storage && first.storage != "out"_k) return;
    follow_uses(first);
    for (const StageView::Function& function : stage_.functions) {
        if (!function.can_run || !contains(function.notes->written_globals, name)) continue;
        for (const Write& write : function.notes->writes) {
            const Node variable = function.syntax->node(write.variable);
            const Code code{&function, function.syntax->node(write.node)};
            if (write.local == no_index && variable.symbol() == name &&
                takes_effect(code, variable))
                follow_write(code, 0);
        }
    }
}

/// A value also differs if only some invocations assign it.
void Variation::follow_write(Code write, std::uint32_t declared) {
    pending_code_.push_back(write);
    std::vector<Guard> guards;
    add_enclosing_guards(path_to(write), 0, guards);
    for (const Guard& guard : guards) {
        if (guard.first_token > declared)
            pending_code_.push_back({write.function, guard.condition});
    }
}

/// An argument is written only if the parameter is an output.
bool Variation::takes_effect(Code write, Node variable) const {
    return write.node.kind() != NodeKind::Call || stage_.writes_argument(write.node, variable);
}

}  // namespace shaderpack
