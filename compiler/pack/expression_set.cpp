#include "compiler/pack/expression_set.h"

#include <map>

#include <fmt/core.h>

#include "compiler/pack/uniform_table.h"

namespace shaderpack {
namespace {

using ErrorKind = ExpressionError::Kind;

void collect_variables(const Expression& node, std::vector<const Expression*>& variables) {
    if (node.kind == Expression::Kind::Variable) variables.push_back(&node);
    for (const Expression& operand : node.operands) collect_variables(operand, variables);
}

class ExpressionResolver {
public:
    ExpressionResolver(std::span<const ExpressionSource> sources, const Environment& environment)
        : sources_(sources), environment_(environment) {
        for (std::size_t index = 0; index < sources.size(); ++index) {
            nodes_.try_emplace(sources[index].name, Node{index});
        }
    }

    ExpressionSet resolve() {
        for (const ExpressionSource& source : sources_) visit(nodes_.at(source.name));
        return std::move(result_);
    }

private:
    enum class State : std::uint8_t { New, Open, Working, Broken };

    struct Node {
        std::size_t source;
        State state = State::New;
        Expression expression;
        std::vector<const Expression*> unvisited;  ///< The variables still to follow.
    };

    [[nodiscard]] const BuiltinUniform* readable_builtin(const std::string& name) const {
        const BuiltinUniform* builtin = find_builtin_uniform(name);
        return builtin != nullptr && builtin->is_readable(environment_) ? builtin : nullptr;
    }

    [[nodiscard]] std::optional<UniformType> type_of(const std::string& name) const {
        if (const BuiltinUniform* builtin = readable_builtin(name)) return builtin->type;
        const auto node = nodes_.find(name);
        if (node == nodes_.end()) return std::nullopt;
        return sources_[node->second.source].type;
    }

    void drop(Node& node, ExpressionError error) {
        const BuiltinUniform* builtin = find_builtin_uniform(error.name);
        if (error.kind == ErrorKind::UnknownName && builtin) {
            error.message += builtin->mod ? ": only a mod supplies it"
                             : builtin->in_expressions
                                 ? ": it needs a newer Iris"
                                 : ": it changes from draw to draw, so only GLSL can read it";
        }
        node.state = State::Broken;
        result_.faults.push_back({node.source, std::move(error)});
    }

    void open(Node& node) {
        const ExpressionSource& source = sources_[node.source];
        if (readable_builtin(source.name)) {
            return drop(node, {ErrorKind::ShadowsBuiltin,
                               fmt::format("'{}' is the name of a built-in uniform", source.name),
                               0, source.name});
        }
        auto parsed = parse_expression(source.text);
        if (const auto* error = std::get_if<ExpressionError>(&parsed)) return drop(node, *error);
        node.expression = std::get<Expression>(std::move(parsed));
        const auto error = check_expression(node.expression, source.type,
                                            [&](const std::string& name) { return type_of(name); });
        if (error) return drop(node, *error);
        collect_variables(node.expression, node.unvisited);
        node.state = State::Open;
    }

    /// Follows the next variable that `node` reads. Returns an entry that has to be finished first.
    Node* advance(Node& node) {
        const Expression& variable = *node.unvisited.back();
        Node* other = readable_builtin(variable.name) ? nullptr : &nodes_.at(variable.name);
        if (!other || other->state == State::Working) {
            node.unvisited.pop_back();
        } else if (other->state == State::New) {
            return other;
        } else if (other->state == State::Open) {
            drop(node, {ErrorKind::Cycle, fmt::format("'{}' depends on itself", variable.name),
                        variable.offset, variable.name});
        } else {
            drop(node, {ErrorKind::BrokenDependency,
                        fmt::format("it reads '{}', which Iris drops", variable.name),
                        variable.offset, variable.name});
        }
        return nullptr;
    }

    /// Depth first, with a stack of its own because a chain of entries can be any length.
    void visit(Node& root) {
        std::vector<Node*> path{&root};
        while (!path.empty()) {
            Node& node = *path.back();
            if (node.state == State::New) {
                open(node);
            } else if (node.state != State::Open) {
                path.pop_back();
            } else if (node.unvisited.empty()) {
                node.state = State::Working;
                result_.entries.push_back({node.source, std::move(node.expression)});
            } else if (Node* next = advance(node)) {
                path.push_back(next);
            }
        }
    }

    std::span<const ExpressionSource> sources_;
    const Environment& environment_;
    std::map<std::string, Node> nodes_;
    ExpressionSet result_;
};

}  // namespace

ExpressionSet resolve_expressions(std::span<const ExpressionSource> sources,
                                  const Environment& environment) {
    return ExpressionResolver(sources, environment).resolve();
}

}  // namespace shaderpack
