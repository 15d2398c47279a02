#include "compiler/instrument/check_sites.h"

#include <fmt/core.h>

#include "compiler/instrument/runtime.h"
#include "compiler/lower/editor.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_in_results.h"
#include "compiler/syntax/built_ins.h"
#include "compiler/syntax/names.h"

namespace shaderpack {
namespace {

std::vector<Node> children_of(Node node) {
    std::vector<Node> children;
    for (const Node child : node) children.push_back(child);
    return children;
}

bool is_positive_literal(Node node) {
    return node.kind() == NodeKind::Literal &&
           parse_number(node.symbol().text()).value_or(leading_integer(node.symbol())) > 0;
}

bool is_word_sized(const ValueType& type) {
    return type.is_plain() &&
           (type.is_float() || type.scalar == Scalar::Int || type.scalar == Scalar::Uint);
}

class SiteChecker {
public:
    SiteChecker(StageChecks& checks, std::uint32_t item, Edits& edits)
        : checks_(checks), item_(item), syntax_(*checks.tree.items[item].syntax), edits_(edits) {}

    void run() {
        if (checks_.explains()) pass_callers();
        if (checks_.tree.items[item_].first_token == no_index) return;
        if (syntax_.kind == NodeKind::Function) {
            walk(syntax_.root().child(NodeKind::Block));
        } else if (syntax_.kind == NodeKind::Variables &&
                   (!syntax_.storage || syntax_.storage == "const"_k)) {
            walk(syntax_.root());
        }
    }

private:
    bool checks_values() const { return checks_.what <= Instrumenting::Explain; }
    ValueType type(Node node) const { return type_of(node, syntax_, &checks_.scope); }
    void insert(std::uint32_t before, std::string_view code) {
        edits_.insert(before, checks_.store.code(code));
    }
    void replace(std::uint32_t token, std::string_view code) {
        edits_.replace({token, token + 1}, checks_.store.code(code));
    }

    /// Whether it can be evaluated twice.
    bool is_repeatable(Node node) const {
        const auto is_effect = [](Symbol token) {
            return token == "++"_k || token == "--"_k || token == "="_k ||
                   (token >= "+="_k && token <= "^="_k);
        };
        return std::ranges::none_of(node.tokens(), is_effect) &&
               std::ranges::none_of(
                   syntax_.names_in({node.first_token(), node.end_token()}),
                   [](const Name& name) { return name.role == Name::Role::Calls; });
    }

    std::size_t add_site(Hazard hazard, Node node, Symbol name, Sources sources = 0) {
        checks_.sites.push_back({{checks_.stage, {item_, node.token()}}, hazard, name, sources});
        return checks_.sites.size() - 1;
    }

    /// The argument that names a new site.
    std::string site(Hazard hazard, Node node, Symbol name = {}, Sources sources = 0) {
        if (!checks_.explains()) return "0u";
        return fmt::format("shaderpack_caller + {}u", add_site(hazard, node, name, sources));
    }

    /// Gives each of the pack's functions a last parameter, which says where it was called.
    void pass_callers() {
        add_last_parameter(
            syntax_, checks_.scope, "uint shaderpack_caller",
            [&](Node call) {
                return fmt::format("{}u",
                                   add_site(Hazard::Call, call, call.symbol()) * caller_unit);
            },
            edits_, checks_.store);
    }

    void walk(Node node) {
        // Deeper than anyone writes, and shallow enough for the stack.
        constexpr int deepest = 400;
        if (++depth_ < deepest && !check(node)) {
            for (const Node child : node) walk(child);
        }
        --depth_;
    }

    void wrap(Node node, std::string_view before, std::string_view after = ")") {
        insert(node.first_token(), before);
        walk(node);
        insert(node.end_token(), after);
    }

    /// True if it has dealt with the node's children too.
    bool check(Node node) {
        switch (node.kind()) {
            case NodeKind::Type:
            case NodeKind::ArraySize:
            case NodeKind::Case: return true;
            case NodeKind::Block:
                return node == syntax_.root().child(NodeKind::Block) && check_outputs(node);
            case NodeKind::Variables: return check_variables(node);
            case NodeKind::Binary: return check_operator(node);
            case NodeKind::Assignment: return check_operator(node) || check_buffer_write(node);
            case NodeKind::Index: return checks_values() && check_index(node);
            case NodeKind::Call: return check_call(node);
            case NodeKind::Jump: return check_discard(node);
            default: return false;
        }
    }

    /// Empty unless the variable is a float, a vector of them or a struct of plain members.
    std::string unset_value(Node owner, Node declarator) {
        const ValueType declared = declared_type(owner, declarator, &checks_.scope);
        if (!checks_values() || declared.array_depth > 0) return {};
        if (declared.is_plain() && declared.is_float())
            return "= " + unset_floats(declared, declarator, declarator.symbol());
        if (!declared.members || owner.first().child(NodeKind::Struct)) return {};
        std::vector<std::string> values;
        for (const Node line : declared.members) {
            if (line.kind() != NodeKind::Variables) continue;
            for (Node member = line.first().next(); member; ++member) {
                const ValueType held = declared_type(line, member, &checks_.scope);
                if (held.array_depth > 0 || (held.size == 0 && held.columns == 0)) return {};
                const Symbol name = Symbol::intern(
                    fmt::format("{}.{}", declarator.symbol().text(), member.symbol().text()));
                values.push_back(held.is_plain() && held.is_float()
                                     ? unset_floats(held, declarator, name)
                                     : name_of(held) + "(0)");
            }
        }
        return fmt::format("= {}({})", owner.first().symbol().text(), join(values, ", "));
    }

    std::string unset_floats(const ValueType& held, Node declarator, Symbol name) {
        const std::size_t index =
            checks_.explains() ? add_site(Hazard::Unset, declarator, name) : 0;
        return fmt::format("{}(shaderpack_unset({}u))", type_name(held), first_unset_id + index);
    }

    /// An `out` parameter does not start with its argument's value.
    bool check_outputs(Node body) {
        for (Node parameter = syntax_.root().first().first().next(); parameter; ++parameter) {
            const Node declarator = parameter.child(NodeKind::Declarator);
            if (!declarator || !parameter.has_qualifier("out"_k) || parameter.has_qualifier("in"_k))
                continue;
            if (const std::string value = unset_value(parameter, declarator); !value.empty())
                insert(body.first_token() + 1,
                       fmt::format("{} {};", declarator.symbol().text(), value));
        }
        return false;
    }

    bool check_variables(Node variables) {
        for (Node declarator = variables.first().next(); declarator; ++declarator) {
            // A compiler takes no call of ours for a constant.
            if (checks_.needed.has({item_, declarator.token()})) return true;
        }
        for (Node declarator = variables.first().next(); declarator; ++declarator) {
            if (syntax_.kind != NodeKind::Function || declarator.child(NodeKind::Initializer))
                continue;
            if (const std::string value = unset_value(variables, declarator); !value.empty())
                insert(declarator.end_token(), value);
        }
        return false;
    }

    struct Operation {
        Hazard hazard;
        std::string_view helper;
        Sources sources = 0;
    };

    std::optional<Operation> operation_of(Node node, char sign) const {
        const Node divisor = node.first().next();
        if (checks_.what == Instrumenting::Precision && (sign == '+' || sign == '-')) {
            const Sources sources = checks_.growth->sources_of(syntax_, node);
            if (sources == 0 || !type(node).is_float()) return std::nullopt;
            return Operation{Hazard::Sum, "add", sources};
        }
        if (!checks_values() || (sign != '/' && sign != '%')) return std::nullopt;
        const ValueType result = type(node);
        if (is_positive_literal(divisor) && (sign == '/' || result.scalar == Scalar::Uint))
            return std::nullopt;
        if (sign == '%')
            return Operation{Hazard::Remainder,
                             result.scalar == Scalar::Uint ? "modulo" : "remainder"};
        if (!result.is_float()) return Operation{Hazard::Quotient, "quotient"};

        return Operation{Hazard::Division, "divide"};
    }

    bool check_operator(Node node) {
        const Symbol sign = node.symbol();
        if (sign == "++"_k || sign == "--"_k) return false;
        const std::optional<Operation> operation = operation_of(node, sign.text().front());
        const bool assigns = node.kind() == NodeKind::Assignment;
        const ValueType result = operation ? type(node) : ValueType();
        if (!operation || !is_word_sized(result) || (assigns && !is_repeatable(node.first())))
            return false;
        const auto [name, cast, pick] = checks_.helpers.for_type(operation->helper, result);
        const std::string opening = name + '(' + cast;
        const std::string closing =
            fmt::format("), {}){}", site(operation->hazard, node, {}, operation->sources), pick);
        if (assigns) {
            walk(node.first());
            replace(node.token(), fmt::format("= {}{}),", opening, spell(node.first().tokens())));
        } else {
            wrap(node.first(), opening);
            replace(node.token(), ",");
        }
        wrap(node.first().next(), sign.text().front() == '-' ? '-' + cast : cast, closing);
        return true;
    }

    /// Passes a value through a check whose further operands are copies of other code.
    void pass_through(Node value, const Helper& helper, std::initializer_list<std::string> operands,
                      const std::string& site_id) {
        std::string closing = ")";
        for (const std::string& operand : operands)
            closing += fmt::format(", {}{})", helper.cast, operand);
        wrap(value, helper.name + '(' + helper.cast,
             fmt::format("{}, {}){}", closing, site_id, helper.pick));
    }

    /// The same for a check that needs no site.
    void pass_through(Node value, std::string_view helper) {
        const ValueType passed = type(value);
        if (!is_word_sized(passed)) return walk(value);
        const auto [name, cast, pick] = checks_.helpers.for_type(helper, passed);
        wrap(value, name + '(' + cast, "))" + pick);
    }

    bool check_buffer_write(Node assignment) {
        const Declaration* block = global_behind(syntax_, assignment.first(), checks_.scope);
        if (block == nullptr || block->storage != "buffer"_k) return false;
        walk(assignment.first());
        pass_through(assignment.first().next(), "stored");
        return true;
    }

    bool check_index(Node node) {
        const Node array = node.first();
        const Node index = array.next();
        const ValueType indexed = type(array);
        const Node root = variable_of(array);
        const Declaration* global = global_behind(syntax_, array, checks_.scope);
        // These are sized by the primitive, or may take only a constant.
        const bool is_per_vertex = checks_.tree.stage != Stage::Vertex &&
                                   checks_.tree.stage != Stage::Fragment && global != nullptr &&
                                   (global->storage == "in"_k || global->storage == "out"_k);
        const bool is_special =
            indexed.opaque || (array == root && global != nullptr &&
                               (is_per_vertex || indexed.members == global->root()));
        const int length = indexed.columns > 0 ? indexed.columns : indexed.size;
        // A compiler checks a constant index itself.
        if (is_special || is_constant(index) ||
            (indexed.array_depth > 0 ? !is_repeatable(array) : length < 2)) {
            walk(array);
            return true;
        }
        walk(array);
        pass_through(index, checks_.helpers.for_type("index", {Scalar::Int, 1}),
                     {indexed.array_depth > 0 ? spell(array.tokens()) + ".length()"
                                              : std::to_string(length)},
                     site(Hazard::Index, index, root ? root.symbol() : Symbol()));
        return true;
    }

    bool is_constant(Node node) const {
        return std::ranges::all_of(
            syntax_.names_in({node.first_token(), node.end_token()}), [&](const Name& name) {
                if (name.role != Name::Role::UsesVariable) return name.role != Name::Role::Calls;
                const Declaration* global = checks_.scope.declarer_of(syntax_.tokens[name.token]);
                return name.local == no_index && global != nullptr && global->storage == "const"_k;
            });
    }

    bool check_call(Node call) {
        const std::string_view name = call.symbol().text();
        const std::vector<Node> arguments = children_of(call);
        if (arguments.empty() || call.child(NodeKind::ArraySize) ||
            !checks_.scope.overloads_of(call.symbol()).empty())
            return false;
        if (name == "imageStore" || name.starts_with("imageAtomic"))
            return check_store(call, arguments);
        if (name.starts_with("texelFetch") && checks_values() && check_fetch(call, arguments))
            return true;
        if (name.starts_with("texture") && type(call).is_plain() && name != "textureSize" &&
            arguments.size() > 1)
            return check_sampling(call, arguments);
        // Their arguments may have to be constants.
        if (has_text(name, "Offset") || has_text(name, "Stream") || name.starts_with("subgroup"))
            return true;
        if (checks_.what == Instrumenting::Precision)
            return check_phase(call, arguments) || check_conversion(call, arguments);
        if (!checks_values()) return false;
        const ValueType result = type(call);
        if (result.is_integer() &&
            (call.symbol().kind() == SymbolKind::Type || name.starts_with("pack"))) {
            for (const Node argument : arguments)
                type(argument).is_float() ? pass_through(argument, "converted") : walk(argument);
            return true;
        }
        if (!result.is_plain() || !result.is_float()) return false;
        const Helper helper = checks_.helpers.for_built_in(name, arguments.size(), result);
        if (helper.name.empty()) return false;
        rename(call, helper,
               (arguments.size() == 1 ? helper.cast + "0), " : "") +
                   site(Hazard::Function, call, call.symbol()));
        for (const Node argument : arguments) wrap(argument, helper.cast);
        return true;
    }

    void rename(Node call, const Helper& helper, std::string_view last_arguments) {
        replace(call.token(), helper.name);
        replace(call.end_token() - 1, fmt::format(", {}){}", last_arguments, helper.pick));
    }

    bool check_fetch(Node call, const std::vector<Node>& arguments) {
        const Symbol sampler = type(arguments[0]).opaque;
        const Helper helper = checks_.helpers.for_fetch(sampler, arguments.size() > 3);
        if (helper.name.empty()) return false;
        const Node root = variable_of(arguments[0]);
        rename(call, helper, site(Hazard::Fetch, call, root ? root.symbol() : Symbol()));
        for (const Node argument : arguments) walk(argument);
        return true;
    }

    bool check_sampling(Node call, const std::vector<Node>& arguments) {
        const ValueType place = type(arguments[1]);
        const Sources sources =
            checks_.growth != nullptr ? checks_.growth->sources_of(syntax_, arguments[1]) : 0;
        const ValueType sampler = type(arguments[0]);
        if (sources != 0 && is_repeatable(arguments[0]) && place.is_float() &&
            sampler.opaque.text().ends_with('D') &&
            built_in_result("textureSize"_sym, {&sampler, 1}).size == place.size) {
            // Coarse here means a step of a whole texel.
            const std::string period = fmt::format("8.0f / {}(textureSize({}, 0))",
                                                   type_name(place), spell(arguments[0].tokens()));
            pass_through(arguments[1], checks_.helpers.for_type("phase", place), {period},
                         site(Hazard::Phase, call, call.symbol(), sources));
        } else {
            checks_values() && place.is_float() ? pass_through(arguments[1], "converted")
                                                : walk(arguments[1]);
        }
        // An offset or a component has to be a constant.
        const std::string_view name = call.symbol().text();
        if (arguments.size() > 2 && !has_text(name, "Offset") && !has_text(name, "Gather"))
            walk(arguments[2]);
        return true;
    }

    bool check_conversion(Node call, const std::vector<Node>& arguments) {
        const ValueType given = type(arguments[0]);
        if (arguments.size() > 1 || !type_named(call.symbol()).is_float() ||
            given.scalar != Scalar::Int || !given.is_plain())
            return false;
        const Sources sources = checks_.growth->sources_of(syntax_, arguments[0]);
        if (sources == 0) return false;
        pass_through(arguments[0], checks_.helpers.for_type("whole", given), {},
                     site(Hazard::Conversion, call, {}, sources));
        return true;
    }

    bool check_store(Node call, const std::vector<Node>& arguments) {
        if (arguments.size() < 3) return false;
        const ValueType place{Scalar::Int, type(arguments[1]).size};
        const Node root = variable_of(arguments[0]);
        if (checks_values() && root && type(arguments[0]).opaque.text().ends_with('D') &&
            place.size > 0 && is_repeatable(arguments[0])) {
            pass_through(arguments[1], checks_.helpers.for_type("texel", place),
                         {fmt::format("imageSize({})", spell(arguments[0].tokens())),
                          checks_.tree.stage == Stage::Compute ? "gl_LocalInvocationID" : "0"},
                         site(Hazard::Store, call, root.symbol()));
        }
        pass_through(arguments.back(), "stored");
        return true;
    }

    bool check_phase(Node call, const std::vector<Node>& arguments) {
        const bool is_mod =
            call.symbol() == "mod"_sym && arguments.size() == 2 && is_repeatable(arguments[1]);
        const bool is_fract = call.symbol() == "fract"_sym;
        if (!is_mod && !is_fract && call.symbol() != "sin"_sym && call.symbol() != "cos"_sym)
            return false;
        const Sources sources = checks_.growth->sources_of(syntax_, arguments[0]);
        const ValueType result = type(call);
        if (sources == 0 || !result.is_plain() || !result.is_float()) return false;
        pass_through(arguments[0], checks_.helpers.for_type("phase", result),
                     {is_mod ? spell(arguments[1].tokens()) : "1.0f"},
                     site(Hazard::Phase, call, call.symbol(), sources));
        return true;
    }

    bool check_discard(Node jump) {
        if (checks_.what != Instrumenting::Discards || jump.symbol() != "discard"_k) return false;
        edits_.replace(jump, checks_.store.code(fmt::format(
                                 "{{ {}({}); shaderpack_finish(); discard; }}",
                                 checks_.helpers.for_type("discards", {Scalar::Float, 2}).name,
                                 site(Hazard::Discard, jump))));
        return true;
    }

    StageChecks& checks_;
    std::uint32_t item_;
    const Declaration& syntax_;
    Edits& edits_;
    int depth_ = 0;
};

}  // namespace

void check_sites(StageChecks& checks, std::uint32_t item, Edits& edits) {
    SiteChecker(checks, item, edits).run();
}

}  // namespace shaderpack
