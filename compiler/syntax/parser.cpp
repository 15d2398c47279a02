#include "compiler/syntax/parser.h"

#include "compiler/preprocess/precedence.h"
#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/syntax/name_index.h"
#include "compiler/syntax/shape.h"

namespace shaderpack {
namespace {

using Kind = NodeKind;
using Role = Name::Role;
using Index = std::uint32_t;

bool is_assignment(Symbol sign) {
    return sign == "="_k || (sign >= "+="_k && sign <= "^="_k);
}

bool is_prefix(Symbol sign) {
    return sign == "-"_k || sign == "!"_k || sign == "+"_k || sign == "~"_k || sign == "++"_k ||
           sign == "--"_k;
}

/// A node that is being built.
struct Open {
    Index begin;
    Index first_child = no_index;
    Index last_child = no_index;
};

class Parser {
public:
    Parser(Declaration& result, Keywords keywords)
        : result_(result), tokens_(result.tokens), keywords_(keywords), names_(result) {}

    void parse() {
        if (peek() == ";"_k) {
            leaf(Kind::Empty);
        } else {
            declaration();
        }
        if (at_ < tokens_.size()) fail("a declaration");
        refuse_long_chains();
        names_.finish();
        find_shape(result_);
    }

private:
    // Tokens and nodes.

    Symbol peek(Index ahead = 0) const {
        return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead] : Symbol();
    }
    bool at_name(Index ahead = 0) const { return is_name(peek(ahead), keywords_); }
    bool at_qualifier() const { return peek().kind() == SymbolKind::Qualifier && !at_name(); }

    /// How far ahead the token is that tells `Light[2] a` and `Light[2](a, b)` from `lights[2] =
    /// a`.
    Index after_word_and_sizes() const {
        Index ahead = 1;
        for (int depth = 0; peek(ahead) && (depth > 0 || peek(ahead) == "["_k); ++ahead) {
            depth += (peek(ahead) == "["_k ? 1 : 0) - (peek(ahead) == "]"_k ? 1 : 0);
        }
        return ahead;
    }

    bool take(Symbol token) {
        const bool matches = peek() == token;
        at_ += matches ? 1 : 0;
        return matches;
    }

    [[noreturn]] void fail(std::string expected) const {
        throw SyntaxError{at_, std::move(expected)};
    }

    void expect(Symbol token) {
        if (!take(token)) fail(fmt::format("`{}`", token.text()));
    }

    /// Returns the name's position in the index.
    Index name(Role role) {
        if (!at_name()) fail("a name");
        return names_.add(role, at_++);
    }

    void add(Open& open, Index child) {
        (open.first_child == no_index ? open.first_child
                                      : result_.nodes[open.last_child].next_sibling) = child;
        open.last_child = child;
    }

    Index close(const Open& open, Kind kind, Index token) {
        result_.nodes.push_back({kind, token, open.begin, at_, open.first_child, no_index});
        return static_cast<Index>(result_.nodes.size() - 1);
    }

    Index leaf(Kind kind) {
        const Open open{at_++};
        return close(open, kind, open.begin);
    }

    Open around(Index first_child) const {
        return {result_.nodes[first_child].begin, first_child, first_child};
    }

    /// Bounds the recursion, which `else if` and `a = b = c` deepen without brackets.
    class Nested {
    public:
        explicit Nested(std::size_t& depth) : depth_(depth) {
            if (++depth_ > limits::nesting * 5)
                throw Failure("code is nested past the limit of 500");
        }
        ~Nested() { --depth_; }

    private:
        std::size_t& depth_;
    };

    /// `a + b + ...` takes no recursion to read, but glslang and the rules recurse over its tree.
    void refuse_long_chains() const {
        constexpr std::uint32_t most_levels = 5000;
        const std::vector<NodeData>& nodes = result_.nodes;
        if (nodes.size() <= most_levels) return;
        std::vector<std::uint32_t> levels(nodes.size());
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            for (Index at = nodes[node].first_child; at != no_index; at = nodes[at].next_sibling)
                levels[node] = std::max(levels[node], levels[at] + 1);
        }
        if (levels.back() > most_levels)
            throw Failure("an expression is over the limit of 5,000 operators in a row");
    }

    // Declarations.

    Index declaration() {
        Open open{at_};
        skip_attributes();
        if (take("precision"_k)) {
            add(open, type(qualifiers()));
            return end_statement(open, Kind::Defaults);
        }
        const Index qualifier_list = qualifiers();
        if (qualifier_list != no_index) {
            if (at_name() && peek(1) == "{"_k) return interface_block(qualifier_list);
            if (peek() == ";"_k || (at_name() && (peek(1) == ";"_k || peek(1) == ","_k)))
                return defaults(qualifier_list);
        }
        add(open, type(qualifier_list));
        if (at_name() && peek(1) == "("_k) return function(open);
        return variables(open, Role::DeclaresVariable);
    }

    Index end_statement(const Open& open, Kind kind) {
        expect(";"_k);
        return close(open, kind, open.begin);
    }

    Index defaults(Index qualifier_list) {
        Open open = around(qualifier_list);
        while (at_name()) {
            add(open, primary());
            if (!take(","_k)) break;
        }
        return end_statement(open, Kind::Defaults);
    }

    Index interface_block(Index qualifier_list) {
        Open open = around(qualifier_list);
        const Index token = at_;
        names_.declare(name(Role::DeclaresBlock));
        const std::size_t first_member = result_.names.size();
        members(open);
        if (at_name()) {
            add(open, declarator(Role::DeclaresVariable));
        } else {
            names_.declare_members(first_member);
        }
        expect(";"_k);
        return names_.own(close(open, Kind::InterfaceBlock, token));
    }

    void members(Open& parent) {
        const Nested nested(depth_);
        expect("{"_k);
        do {
            Open open{at_};
            add(open, type(qualifiers()));
            const Node size = result_.node(open.first_child).child(Kind::ArraySize);
            result_.has_array_member_type |= size && !size.first();
            if (!at_name()) fail("a name");
            add(parent, variables(open, Role::DeclaresMember));
        } while (!take("}"_k));
    }

    Index variables(Open open, Role role) {
        if (peek() != ";"_k) {
            do {
                add(open, declarator(role));
            } while (take(","_k));
        }
        return names_.own(end_statement(open, Kind::Variables));
    }

    Index declarator(Role role) {
        Open open{at_};
        const Index declared = name(role);
        array_sizes(open);
        if (role == Role::DeclaresVariable && peek() == "="_k) {
            Open value{at_++};
            add(value, initializer());
            add(open, close(value, Kind::Initializer, value.begin));
        }
        // A variable comes into scope after its initial value.
        if (role != Role::DeclaresMember) names_.declare(declared);
        return result_.names[declared].declarator = close(open, Kind::Declarator, open.begin);
    }

    Index initializer() {
        if (peek() != "{"_k) return assignment();
        const Nested nested(depth_);
        Open open{at_++};
        while (peek() != "}"_k) {
            add(open, initializer());
            if (!take(","_k)) break;
        }
        expect("}"_k);
        return close(open, Kind::InitializerList, open.begin);
    }

    Index function(Open open) {
        const Index token = at_;
        const bool is_local = names_.in_function();
        result_.has_unusual_qualifiers |= bool(result_.node(open.first_child).qualifiers());
        names_.declare(name(Role::DeclaresFunction));
        names_.open_scope();
        expect("("_k);
        if (peek() != ")"_k) {
            do {
                add(open, parameter());
            } while (take(","_k));
        }
        expect(")"_k);
        skip_attributes();
        if (peek() != "{"_k) {
            names_.close_scope();
            expect(";"_k);
            return close(open, Kind::Prototype, token);
        }
        if (is_local) throw SyntaxError{token, "`}` to end the function before this one"};
        Open definition = around(close(open, Kind::Prototype, token));
        add(definition, block());
        return close(definition, Kind::Function, token);
    }

    Index parameter() {
        Open open{at_};
        add(open, type(qualifiers()));
        if (at_name()) add(open, declarator(Role::DeclaresParameter));
        const Index node = names_.own(close(open, Kind::Parameter, open.begin));
        result_.has_const_parameter |= result_.node(node).has_qualifier("const"_k);
        return node;
    }

    Index qualifiers() {
        Open open{at_};
        while (at_qualifier()) {
            const Symbol qualifier = tokens_[at_++];
            result_.has_unusual_qualifiers |= qualifier > "uniform"_k || at_ - open.begin > 1;
            if (qualifier != "layout"_k && !(qualifier == "subroutine"_k && peek() == "("_k))
                continue;
            expect("("_k);
            do {
                add(open, layout_item());
            } while (take(","_k));
            expect(")"_k);
        }
        return at_ == open.begin ? no_index : close(open, Kind::Qualifiers, open.begin);
    }

    Index layout_item() {
        Open open{at_};
        if (!take("shared"_k)) name(Role::Labels);
        if (take("="_k)) add(open, assignment());
        return close(open, Kind::LayoutItem, open.begin);
    }

    Index type(Index qualifier_list) {
        Open open = qualifier_list == no_index ? Open{at_} : around(qualifier_list);
        Index token = at_;
        if (take("struct"_k)) {
            Open body{token};
            const Index declared = at_name() ? name(Role::DeclaresStruct) : no_index;
            if (declared != no_index) ++token;
            members(body);
            if (declared != no_index) names_.declare(declared);
            result_.has_unusual_scopes |= names_.in_function();
            add(open, close(body, Kind::Struct, token));
        } else if (at_name()) {
            name(Role::UsesType);
        } else if (peek().kind() == SymbolKind::Type) {
            ++at_;
        } else {
            fail(open.begin == 0 && token == 0 ? "a declaration" : "a type");
        }
        array_sizes(open);
        return close(open, Kind::Type, token);
    }

    void array_sizes(Open& parent) {
        while (peek() == "["_k) {
            Open open{at_++};
            if (peek() != "]"_k) add(open, expression());
            expect("]"_k);
            add(parent, close(open, Kind::ArraySize, open.begin));
        }
    }

    /// `[[unroll]]` and the like.
    void skip_attributes() {
        if (peek() != "["_k || peek(1) != "["_k) return;
        for (at_ += 2; peek() != "]"_k && peek(); ++at_) {
            if (at_name()) names_.add(Role::Labels, at_);
        }
        expect("]"_k);
        expect("]"_k);
    }

    // Statements.

    bool at_declaration() const {
        const Symbol first = peek();
        if (at_qualifier() || first == "struct"_k || first == "precision"_k) return true;
        const bool is_type = first.kind() == SymbolKind::Type;
        if (!is_type && !at_name()) return false;
        const Index ahead = after_word_and_sizes();
        return is_type ? peek(ahead) != "("_k : at_name(ahead);
    }

    /// In the scope that is open: a function's or a loop's body shares that of its header.
    Index block() {
        Open open{at_};
        expect("{"_k);
        while (!take("}"_k)) {
            if (!peek()) throw SyntaxError{open.begin, "a `}` to close this"};
            add(open, statement());
        }
        return close(open, Kind::Block, open.begin);
    }

    Index scoped_statement() {
        names_.open_scope();
        const Index node = body();
        names_.close_scope();
        return node;
    }

    Index body() {
        const Nested nested(depth_);
        return peek() == "{"_k ? block() : statement();
    }

    Index statement() {
        Open open{at_};
        skip_attributes();
        switch (peek().id()) {
            case "{"_k.id(): return scoped_statement();
            case ";"_k.id(): return leaf(Kind::Empty);
            case "if"_k.id():
            case "switch"_k.id(): return selection(open);
            case "for"_k.id():
            case "while"_k.id(): return loop(open);
            case "do"_k.id(): return do_while(open);
            case "case"_k.id():
            case "default"_k.id():
                if (tokens_[at_++] == "case"_k) add(open, expression());
                expect(":"_k);
                return close(open, Kind::Case, open.begin);
            case "return"_k.id():
            case "break"_k.id():
            case "continue"_k.id():
            case "discard"_k.id():
            case "demote"_k.id():
                if (tokens_[at_++] == "return"_k && peek() != ";"_k) add(open, expression());
                return end_statement(open, Kind::Jump);
            default:
                if (at_declaration()) return declaration();
                add(open, expression());
                return end_statement(open, Kind::Expression);
        }
    }

    Index bracketed_expression() {
        expect("("_k);
        const Index value = expression();
        expect(")"_k);
        return value;
    }

    Index selection(Open open) {
        const Index token = at_++;
        const bool is_switch = tokens_[token] == "switch"_k;
        add(open, bracketed_expression());
        if (is_switch && peek() != "{"_k) fail("`{`");
        add(open, scoped_statement());
        if (!is_switch && take("else"_k)) add(open, scoped_statement());
        return close(open, is_switch ? Kind::Switch : Kind::If, token);
    }

    Index loop(Open open) {
        const Index token = at_++;
        const bool is_for = tokens_[token] == "for"_k;
        names_.open_scope();
        expect("("_k);
        if (is_for) add(open, statement());
        add(open, is_for && peek() == ";"_k ? left_out() : loop_condition());
        if (is_for) {
            expect(";"_k);
            add(open, peek() == ")"_k ? left_out() : expression());
        }
        expect(")"_k);
        add(open, body());
        names_.close_scope();
        return close(open, is_for ? Kind::For : Kind::While, token);
    }

    Index left_out() { return close({at_}, Kind::Empty, at_); }

    Index loop_condition() {
        if (!at_declaration()) return expression();
        Open open{at_};
        add(open, type(qualifiers()));
        add(open, declarator(Role::DeclaresVariable));
        return names_.own(close(open, Kind::Variables, open.begin));
    }

    Index do_while(Open open) {
        const Index token = at_++;
        add(open, scoped_statement());
        expect("while"_k);
        add(open, bracketed_expression());
        expect(";"_k);
        return close(open, Kind::DoWhile, token);
    }

    // Expressions.

    Index expression() {
        Index left = assignment();
        while (peek() == ","_k) {
            result_.has_comma_operator = true;
            Open open = around(left);
            const Index sign = at_++;
            add(open, assignment());
            left = close(open, Kind::Binary, sign);
        }
        return left;
    }

    Index assignment() {
        const Nested nested(depth_);
        const Index left = binary(0);
        const bool is_conditional = peek() == "?"_k;
        if (!is_conditional && !is_assignment(peek())) return left;
        Open open = around(left);
        const Index sign = at_++;
        add(open, assignment());
        if (is_conditional) {
            expect(":"_k);
            add(open, assignment());
        }
        return close(open, is_conditional ? Kind::Conditional : Kind::Assignment, sign);
    }

    Index binary(int weaker_than) {
        Index left = unary();
        for (int strength = 0; (strength = binary_precedence(peek())) > weaker_than;) {
            Open open = around(left);
            const Index sign = at_++;
            add(open, binary(strength));
            left = close(open, Kind::Binary, sign);
        }
        return left;
    }

    Index unary() {
        if (peek().kind() != SymbolKind::Punctuation || !is_prefix(peek()))
            return postfix(primary());
        const Nested nested(depth_);
        Open open{at_++};
        add(open, unary());
        return close(open, Kind::Prefix, open.begin);
    }

    Index postfix(Index operand) {
        for (;;) {
            Open open = around(operand);
            const Index sign = at_;
            if (take("."_k)) {
                const bool is_length = peek() == "length"_k && peek(1) == "("_k && peek(2) == ")"_k;
                name(Role::Selects);
                at_ += is_length ? 2 : 0;
                operand = close(open, is_length ? Kind::Length : Kind::Member, sign + 1);
            } else if (take("["_k)) {
                add(open, expression());
                expect("]"_k);
                operand = close(open, Kind::Index, sign);
            } else if (take("++"_k) || take("--"_k)) {
                operand = close(open, Kind::Postfix, sign);
            } else {
                return operand;
            }
        }
    }

    Index primary() {
        const Symbol first = peek();
        Open open{at_};
        if (at_name()) {
            if (peek(after_word_and_sizes()) == "("_k) {
                name(Role::Calls);
                return call(open);
            }
            name(Role::UsesVariable);
            return close(open, Kind::Name, open.begin);
        }
        if (first.is_number() || first == "true"_k || first == "false"_k)
            return leaf(Kind::Literal);
        if (first == "("_k) {
            add(open, bracketed_expression());
            return close(open, Kind::Group, open.begin);
        }
        if (first.kind() != SymbolKind::Type) fail("an expression");
        ++at_;
        return call(open);
    }

    Index call(Open open) {
        array_sizes(open);
        expect("("_k);
        if (peek() == "void"_k && peek(1) == ")"_k) ++at_;
        if (peek() != ")"_k) {
            do {
                add(open, assignment());
            } while (take(","_k));
        }
        expect(")"_k);
        return close(open, Kind::Call, open.begin);
    }

    Declaration& result_;
    std::span<const Symbol> tokens_;
    Keywords keywords_;
    NameIndexer names_;
    Index at_ = 0;
    std::size_t depth_ = 0;
};

}  // namespace

Keywords keywords_of(int glsl_version) {
    return glsl_version < 130   ? Keywords::Before130
           : glsl_version < 400 ? Keywords::Before400
                                : Keywords::All;
}

bool is_name(Symbol word, Keywords keywords) {
    if (word.kind() != SymbolKind::Qualifier) return word.kind() == SymbolKind::Identifier;
    if (word == "sample"_k || word == "patch"_k || word == "subroutine"_k)
        return keywords != Keywords::All;
    return keywords == Keywords::Before130 &&
           (word == "noperspective"_k || word == "coherent"_k || word == "restrict"_k ||
            word == "readonly"_k || word == "writeonly"_k);
}

Declaration parse_declaration(std::span<const Symbol> tokens, Keywords keywords) {
    Declaration result{.tokens = {tokens.begin(), tokens.end()}};
    result.nodes.reserve(tokens.size() * 3 / 4 + 2);
    result.names.reserve(tokens.size() / 3 + 1);
    try {
        Parser(result, keywords).parse();
    } catch (SyntaxError& error) {
        result = {.tokens = std::move(result.tokens), .error = std::move(error)};
    }
    return result;
}

}  // namespace shaderpack
