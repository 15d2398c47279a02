#include "compiler/backend/statement_filter.h"

#include <algorithm>
#include <numeric>

#include "compiler/source/text.h"
#include "compiler/syntax/shape.h"

namespace shaderpack {
namespace {

/// Whether a child of a statement is a statement that can be checked apart. A switch stays whole,
/// because glslang has rules on the statements around its labels.
bool is_inner_statement(Node parent, Node child) {
    switch (parent.kind()) {
        case NodeKind::Block: return true;
        case NodeKind::If: return child != parent.first();
        case NodeKind::For:
        case NodeKind::While: return !child.next();
        case NodeKind::DoWhile: return child == parent.first();
        default: return false;
    }
}

class StatementFilter {
public:
    StatementFilter(const Declaration& function, const Globals& globals, const Proofs& proofs)
        : function_(function), proofs_(proofs), needed_(function.names.size()) {
        resolve(globals);
    }

    FilteredFunction run(const ItemKeys& keys) {
        const Node prototype = function_.root().first();
        const Node type = prototype.first();
        const Node body = prototype.next();
        // Around a statement, only the return type and being in `main` or in a loop matter to it.
        outside_loops_ =
            key_of(type, combine(keys.environment, function_.function == "main"_k ? 1 : 0));
        if (!keep_statement(body, outside_loops_) && proofs_.contains(keys.signature))
            return std::move(result_);

        if (kept_.empty())
            kept_ = {{body.end_token() - 1, body.end_token()},
                     {body.first_token(), body.first_token() + 1}};
        keep({0, body.first_token()});
        for (auto range = kept_.rbegin(); range != kept_.rend(); ++range) {
            if (range->begin == range->end) add_stand_ins(std::array{";"_k});
            append(*range);
        }
        if (type.symbol() != "void"_k) add_return(type);
        return std::move(result_);
    }

private:
    /// Gives each token a hash that, for a name, includes the signature of what it means.
    void resolve(const Globals& globals) {
        const std::vector<Symbol> shape = shape_of(function_);
        resolved_.reserve(shape.size());
        for (const Symbol token : shape) resolved_.push_back(token.id());

        std::vector<Hash> local_signatures(function_.names.size());
        auto constant = function_.constant_ranges.begin();
        for (const Name& name : function_.names) {
            if (!name.is_use()) continue;
            while (constant != function_.constant_ranges.end() && constant->end <= name.token)
                ++constant;
            const bool as_constant =
                constant != function_.constant_ranges.end() && constant->begin <= name.token;
            Hash signature = 0;
            if (name.local == no_index) {
                const Signature& global = globals.get(shape[name.token]);
                signature = as_constant ? global.value : global.type;
            } else {
                Hash& known = local_signatures[name.local];
                signature = known != 0 ? known : known = signature_of(function_.names[name.local]);
            }
            resolved_[name.token] += signature;
        }
    }

    Hash signature_of(const Name& local) const {
        const Node owner = function_.node(local.owner);
        return key_of(visible_part(owner, function_.node(local.declarator)),
                      key_of(owner.first(), Hash(owner.kind())));
    }

    static TokenRange visible_part(Node owner, Node declarator) {
        const Node value = declarator.child(NodeKind::Initializer);
        const bool is_hidden = value && !initializer_is_visible(owner, declarator);
        return {declarator.first_token(), is_hidden ? value.first_token() : declarator.end_token()};
    }

    Hash key_of(TokenRange range, Hash seed) const {
        return hash_of(std::span(resolved_).subspan(range.begin, range.end - range.begin), seed);
    }
    Hash key_of(Node node, Hash seed) const {
        return key_of({node.first_token(), node.end_token()}, seed);
    }

    /// Walks backwards, so that a declaration knows whether anything kept needs it. Returns false
    /// if it kept nothing.
    bool keep_statement(Node statement, Hash context) {
        const Hash key = key_of(statement, context);
        if (proofs_.contains(key))
            return statement.kind() == NodeKind::Variables && keep_if_needed(statement);
        const TokenRange range{statement.first_token(), statement.end_token()};
        result_.unproven.push_back({key, range});

        const std::size_t first_inner = inner_.size();
        for (const Node child : statement) {
            if (is_inner_statement(statement, child)) inner_.push_back(child);
        }
        // What stands around its inner statements, such as `if (...)`, has a key of its own.
        bool is_new = statement.kind() != NodeKind::Block;
        if (is_new && inner_.size() > first_inner) {
            const Hash head =
                key_of({statement.first_token(), inner_[first_inner].first_token()}, context);
            const Hash frame = key_of({inner_.back().end_token(), statement.end_token()}, head);
            is_new = !proofs_.contains(frame);
            result_.unproven.push_back({frame, range});
        }

        const bool is_loop =
            statement.kind() >= NodeKind::For && statement.kind() <= NodeKind::DoWhile;
        const std::size_t kept_before = kept_.size();
        const std::size_t uses_before = result_.uses.size();
        std::uint32_t end = statement.end_token();
        while (inner_.size() > first_inner) {
            const Node child = inner_.back();
            inner_.pop_back();
            keep({child.end_token(), end});
            const bool kept_child = keep_statement(child, is_loop ? ~outside_loops_ : context);
            if (!kept_child && statement.kind() != NodeKind::Block) kept_.push_back({0, 0});
            is_new |= kept_child;
            end = child.first_token();
        }
        if (is_new) {
            keep({statement.first_token(), end});
        } else {
            kept_.resize(kept_before);
            result_.uses.resize(uses_before);
        }
        return is_new;
    }

    /// Keeps a declaration that has passed, less its initial values.
    bool keep_if_needed(Node variables) {
        const auto names = function_.names_in({variables.first_token(), variables.end_token()});
        if (std::none_of(names.begin(), names.end(), [&](const Name& name) {
                return needed_[&name - function_.names.data()];
            })) {
            return false;
        }
        const std::size_t first = inner_.size();
        for (Node declarator = variables.first().next(); declarator; ++declarator)
            inner_.push_back(declarator);
        std::uint32_t end = variables.end_token();
        for (; inner_.size() > first; inner_.pop_back()) {
            keep({inner_.back().end_token(), end});
            end = visible_part(variables, inner_.back()).end;
        }
        keep({variables.first_token(), end});
        return true;
    }

    void keep(TokenRange range) {
        if (range.begin == range.end) return;
        kept_.push_back(range);
        for (const Name& name : function_.names_in(range)) {
            if (!name.is_use()) continue;
            if (name.local == no_index) {
                result_.uses.push_back(function_.tokens[name.token]);
            } else {
                needed_[name.local] = true;
            }
        }
    }

    void append(TokenRange range) {
        result_.tokens.insert(result_.tokens.end(), function_.tokens.begin() + range.begin,
                              function_.tokens.begin() + range.end);
        result_.origins.resize(result_.tokens.size());
        std::iota(result_.origins.end() - (range.end - range.begin), result_.origins.end(),
                  range.begin);
    }

    void add_stand_ins(std::span<const Symbol> tokens) {
        result_.tokens.insert(result_.tokens.end(), tokens.begin(), tokens.end());
        result_.origins.resize(result_.tokens.size(), no_index);
    }

    /// The function's own `return` statements may all have been cut.
    void add_return(Node type) {
        result_.tokens.pop_back();
        result_.origins.pop_back();
        add_stand_ins(type.tokens().subspan(type.token() - type.first_token()));
        add_stand_ins(
            std::array{"iris_result"_sym, ";"_k, "return"_k, "iris_result"_sym, ";"_k, "}"_k});
    }

    const Declaration& function_;
    const Proofs& proofs_;
    Hash outside_loops_ = 0;
    std::vector<Hash> resolved_;
    std::vector<bool> needed_;      ///< By position in the function's names.
    std::vector<TokenRange> kept_;  ///< Last first. An empty one is an empty statement.
    std::vector<Node> inner_;       ///< A stack of children still to walk.
    FilteredFunction result_;
};

bool can_be_cut(const Declaration& function) {
    const Node type = function.root().first().first();
    const bool returns = type.symbol() == "void"_k || contains(function.tokens, "return"_k);
    // A call to its own name must stay for the linker to see, in case it is recursion.
    return returns && !function.has_unusual_scopes && !type.child(NodeKind::Struct) &&
           !contains(function.uses, function.function);
}

}  // namespace

FilteredFunction filter_statements(const Declaration& function, const ItemKeys& keys,
                                   const Globals& globals, const Proofs& proofs) {
    if (can_be_cut(function)) return StatementFilter(function, globals, proofs).run(keys);
    FilteredFunction whole{function.tokens, std::vector<std::uint32_t>(function.tokens.size()),
                           function.uses};
    std::iota(whole.origins.begin(), whole.origins.end(), 0);
    return whole;
}

}  // namespace shaderpack
