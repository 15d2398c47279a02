#pragma once

#include <bitset>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/preprocess/symbol.h"
#include "compiler/source/hash.h"

namespace shaderpack {

inline constexpr std::uint32_t no_index = std::numeric_limits<std::uint32_t>::max();

/// Each kind's comment gives its main token, then its children; `?` is optional, `*` any number.
enum class NodeKind : std::uint8_t {
    Function,         ///< name: Prototype, Block
    Prototype,        ///< name: Type, Parameter*
    Parameter,        ///< first: Type, Declarator?
    Variables,        ///< first: Type, Declarator*. Also a struct's or block's line of members.
    Declarator,       ///< name: ArraySize*, Initializer?
    Initializer,      ///< `=`: an expression or InitializerList
    InitializerList,  ///< `{`: (an expression or InitializerList)*
    InterfaceBlock,   ///< name: Qualifiers, Variables*, Declarator?
    /// first: Qualifiers, Name*; or Type. `layout(...) in;`, `invariant x;`, `precision ...;`
    Defaults,
    Type,        ///< type name: Qualifiers?, Struct?, ArraySize*
    Qualifiers,  ///< first: LayoutItem*
    LayoutItem,  ///< name: expression?
    Struct,      ///< name, or `struct`: Variables*
    ArraySize,   ///< `[`: expression?

    Empty,       ///< `;`, or a part left out of a For
    Block,       ///< `{`: statement*
    Expression,  ///< first: expression
    If,          ///< `if`: expression, statement, statement?
    Switch,      ///< `switch`: expression, Block
    Case,        ///< `case` or `default`: expression?
    For,         ///< `for`: statement, condition, step, statement
    While,       ///< `while`: condition, statement
    DoWhile,     ///< `do`: statement, expression
    Jump,        ///< `return`, `break`, `continue` or `discard`: expression?

    Name,         ///< name
    Literal,      ///< value
    Group,        ///< `(`: expression
    Index,        ///< `[`: array, index
    Member,       ///< member: object
    Length,       ///< `length`: array
    Call,         ///< function or type name: ArraySize*, argument*
    Prefix,       ///< sign: operand
    Postfix,      ///< sign: operand
    Binary,       ///< sign, also `,`: left, right
    Assignment,   ///< sign: target, value
    Conditional,  ///< `?`: condition, then, else
};

struct NodeData {
    NodeKind kind;
    std::uint32_t token;
    std::uint32_t begin;
    std::uint32_t end;
    std::uint32_t first_child;
    std::uint32_t next_sibling;
};

struct Declaration;

/// A view of one node. A default one, and the one after a last sibling, is false.
class Node {
public:
    Node() = default;
    Node(const Declaration& declaration, std::uint32_t index)
        : declaration_(&declaration), index_(index) {}

    explicit operator bool() const { return index_ != no_index; }
    bool operator==(const Node& other) const { return index_ == other.index_; }

    std::uint32_t index() const { return index_; }
    NodeKind kind() const { return data().kind; }
    /// Its tokens, as positions in the declaration.
    std::uint32_t token() const { return data().token; }
    std::uint32_t first_token() const { return data().begin; }
    std::uint32_t end_token() const { return data().end; }
    Symbol symbol() const;
    std::span<const Symbol> tokens() const;

    Node first() const { return {*declaration_, data().first_child}; }
    Node next() const { return {*declaration_, data().next_sibling}; }
    /// The first child of a kind.
    Node child(NodeKind wanted) const;

    /// For Variables, a Parameter or an InterfaceBlock, or their Type.
    Node qualifiers() const;
    /// The position of a qualifier such as `const`, or `no_index`.
    std::uint32_t find_qualifier(Symbol qualifier) const;
    bool has_qualifier(Symbol qualifier) const { return find_qualifier(qualifier) != no_index; }
    /// The item of `layout(...)` that has this name.
    Node layout_item(Symbol name) const;

    // A node is the range of its children.
    Node begin() const { return first(); }
    Node end() const { return {}; }
    Node operator*() const { return *this; }
    Node& operator++() { return *this = next(); }

private:
    const NodeData& data() const;

    const Declaration* declaration_ = nullptr;
    std::uint32_t index_ = no_index;
};

/// One identifier, and what it is there.
struct Name {
    enum class Role : std::uint8_t {
        UsesVariable,
        Calls,
        UsesType,
        Selects,  ///< A member or swizzle after `.`.
        Labels,   ///< A word inside `layout(...)` or an attribute.
        DeclaresVariable,
        DeclaresParameter,
        DeclaresMember,
        DeclaresFunction,
        DeclaresStruct,
        DeclaresBlock,
    };

    Role role;
    std::uint32_t token;
    /// For a use: the position in `names` of the local that it means, or `no_index` for a global.
    std::uint32_t local = no_index;
    /// For a variable, parameter or member: its Declarator, and the node that holds that.
    std::uint32_t declarator = no_index;
    std::uint32_t owner = no_index;

    bool is_use() const { return role <= Role::UsesType; }
    bool is_declaration() const { return role >= Role::DeclaresVariable; }
};

struct TokenRange {
    std::uint32_t begin;
    std::uint32_t end;
};

struct SyntaxError {
    std::uint32_t token;  ///< Equal to the number of tokens at the end of the input.
    std::string expected;
};

/// A set of names that can say for certain only what is not in it, but does so at once.
class NameFilter {
public:
    void add(Symbol name) { bits_.set(name.index() % size); }
    bool may_have(Symbol name) const { return bits_[name.index() % size]; }
    bool may_meet(const NameFilter& other) const { return (bits_ & other.bits_).any(); }

private:
    static constexpr std::size_t size = 256;
    std::bitset<size> bits_;
};

/// One top-level declaration or function: its tokens, its tree and an index of its names. It holds
/// no locations and depends on nothing around it, so equal text is parsed once and then shared.
struct Declaration {
    struct Mention {
        Symbol name;
        std::uint32_t count;
    };

    Hash hash = 0;
    NameFilter name_filter;  ///< Of `mentions`.
    NodeKind kind = NodeKind::Empty;
    Symbol storage;   ///< `uniform`, `in`, `out`, `const` and the like, if it has one.
    Symbol function;  ///< The name of a Function or Prototype.

    std::vector<Symbol> tokens;
    std::vector<NodeData> nodes;    ///< Children before their parent, so the root is last.
    std::vector<Name> names;        ///< In token order.
    std::vector<Mention> mentions;  ///< Every identifier in any role, sorted.
    std::vector<Symbol> declares;   ///< The globals that it adds.
    std::vector<Symbol> uses;       ///< The globals and built-ins that it needs, each once.

    /// What other code cannot see: a function's body, and the initial values of plain variables.
    /// The rest is the declaration's signature.
    std::vector<TokenRange> hidden;
    std::vector<Symbol> signature_uses;

    /// Where a compiler can refuse a value and not just a type: array sizes, indices, case labels,
    /// layouts, texture offsets and the local constants behind them. Sorted, and apart.
    std::vector<TokenRange> constant_ranges;
    std::vector<Symbol> constant_uses;  ///< The globals named there.
    /// Hashes in which each number outside those ranges counts only by its type.
    Hash shape_hash = 0;
    Hash signature_shape_hash = 0;

    /// The first token that starts like a name of Iris's own.
    std::uint32_t reserved_name = no_index;
    bool has_unusual_spelling = false;  ///< Has a token that `usual_spelling` changes.
    bool declares_built_in = false;     ///< Redeclares a global that starts with `gl_`.
    bool has_local_prototype = false;
    bool has_const_parameter = false;
    bool has_comma_operator = false;
    /// More than one `const`, `in`, `out`, `inout` or `uniform`, or one on a function's result.
    bool has_unusual_qualifiers = false;
    bool has_array_member_type = false;  ///< A member written `float[] x`.
    bool has_unusual_scopes = false;   ///< A local declared twice, or a local struct or prototype.
    std::optional<SyntaxError> error;  ///< If set, there is no tree or index.

    Node root() const { return {*this, static_cast<std::uint32_t>(nodes.size() - 1)}; }
    Node node(std::uint32_t index) const { return {*this, index}; }
    bool mentions_name(Symbol name) const { return name_filter.may_have(name) && lists(name); }
    /// The names among some tokens.
    std::span<const Name> names_in(TokenRange range) const;

private:
    bool lists(Symbol name) const;
};

inline const NodeData& Node::data() const {
    return declaration_->nodes[index_];
}

inline Symbol Node::symbol() const {
    return declaration_->tokens[token()];
}

/// Calls `visit` for each run of tokens outside `hidden`.
template <typename Visit>
void for_each_signature_range(const Declaration& declaration, Visit visit) {
    std::uint32_t begin = 0;
    for (const TokenRange& hidden : declaration.hidden) {
        visit(TokenRange{begin, hidden.begin});
        begin = hidden.end;
    }
    visit(TokenRange{begin, static_cast<std::uint32_t>(declaration.tokens.size())});
}

/// Whether a declarator's initial value shows to other code: as a constant, or as an array's size.
bool initializer_is_visible(Node variables, Node declarator);

}  // namespace shaderpack
