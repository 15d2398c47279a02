#include "compiler/instrument/value_checks.h"

#include <fmt/core.h>

#include "compiler/instrument/check_sites.h"
#include "compiler/instrument/runtime.h"
#include "compiler/source/text.h"
#include "compiler/syntax/names.h"

namespace shaderpack {
namespace {

/// As many as a set of channels has room for, and as Iris draws to.
constexpr std::size_t most_outputs = 8;

Site last_assignment(const StageChecks& checks, Symbol global) {
    const StageTree& tree = checks.tree;
    Site last = find_declaration(tree, global);
    for (std::uint32_t item = 0; item < tree.items.size(); ++item) {
        const Declaration& declaration = *tree.items[item].syntax;
        if (!checks.live.has(item) || !declaration.mentions_name(global)) continue;
        for (std::uint32_t index = 0; index < declaration.nodes.size(); ++index) {
            const Node node = declaration.node(index);
            const Node target =
                node.kind() == NodeKind::Assignment ? variable_of(node.first()) : Node();
            if (target && target.symbol() == global) last = {item, target.token()};
        }
    }
    return last;
}

/// The statements that run when a stage starts and when it ends.
struct Bookends {
    std::string start;
    std::string finish;
};

/// Once a stage writes the depth anywhere, a path that does not leaves it undefined.
Bookends check_depth(const StageChecks& checks) {
    const Symbol depth = "gl_FragDepth"_sym;
    const Site written = last_assignment(checks, depth);
    if (checks.what > Instrumenting::Explain || written.item == no_index ||
        checks.tree.items[written.item]->kind != NodeKind::Function)
        return {};
    const std::size_t site = checks.explains() ? checks.sites.size() : 0;
    checks.sites.push_back({{checks.stage, written}, Hazard::Unset, depth});
    return {fmt::format("gl_FragDepth = shaderpack_unset({}u);", first_unset_id + site),
            "shaderpack_store(gl_FragDepth);"
            "if (!shaderpack_is_finite(gl_FragDepth)) gl_FragDepth = gl_FragCoord.z;"};
}

Bookends check_outputs(const StageChecks& checks, std::vector<CheckedOutput>& outputs) {
    Bookends code = check_depth(checks);
    const auto add = [&](Symbol variable, const std::string& name, const ValueType& type) {
        if (outputs.size() == most_outputs || !type.is_plain() || type.scalar == Scalar::Half)
            return;
        // What is left unwritten is for the rules on outputs to report.
        code.start += fmt::format("{} = {}(0);", name, type_name(type));
        for (int channel = 0; channel < type.size; ++channel) {
            code.finish += fmt::format("shaderpack_emit({}{}, {}u);", name,
                                       type.size > 1 ? fmt::format("[{}]", channel) : "",
                                       1U << (4 * outputs.size() + channel));
        }
        outputs.push_back({{checks.stage, last_assignment(checks, variable)}, name});
    };
    for (const Item& item : checks.tree.items) {
        if (item->kind != NodeKind::Variables || item->storage != "out"_k ||
            item->declares_built_in)
            continue;
        for (Node declarator = item->root().first().next(); declarator; ++declarator) {
            ValueType type = declared_type(item->root(), declarator, &checks.scope);
            const Symbol name = declarator.symbol();
            add(name, std::string(name.text()), type);
            const Node size = declarator.child(NodeKind::ArraySize);
            if (--type.array_depth != 0 || !size || !size.first()) continue;
            for (int element = 0;
                 element < leading_integer(size.first().symbol()) && outputs.size() < most_outputs;
                 ++element)
                add(name, fmt::format("{}[{}]", name.text(), element), type);
        }
    }
    return code;
}

std::string bookend_functions(const StageChecks& checks, bool is_only_geometry,
                              std::vector<CheckedOutput>& outputs) {
    const Stage stage = checks.tree.stage;
    Bookends code = stage == Stage::Fragment ? check_outputs(checks, outputs) : Bookends();
    if (stage == Stage::Vertex && is_only_geometry) {
        code.start = "gl_Position = vec4(0);";
        for (const char axis : {'x', 'y', 'z', 'w'})
            code.finish += fmt::format("shaderpack_store(gl_Position.{});", axis);
    }
    const std::string_view place = stage == Stage::Fragment  ? "gl_FragCoord.xy"
                                   : stage == Stage::Compute ? "gl_GlobalInvocationID.xy"
                                   : stage == Stage::Vertex  ? "gl_VertexID, 0"
                                                             : "0";
    return fmt::format(
        "void shaderpack_start() {{ shaderpack_column = uvec2({2}).x; {0} }}"
        "void shaderpack_finish() {{ {1} shaderpack_send(uvec2({2}), {3}); }}",
        code.start, code.finish, place, stage == Stage::Fragment || stage == Stage::Compute);
}

/// Functions that cannot run are left out, which spares the driver their checks.
StageTree with_checks(StageChecks& checks) {
    StageTree checked = checks.tree;
    checked.items.clear();
    for (std::uint32_t index = 0; index < checks.tree.items.size(); ++index) {
        const Item& item = checks.tree.items[index];
        const bool is_function =
            item->kind == NodeKind::Function || item->kind == NodeKind::Prototype;
        if (!checks.live.has(index) &&
            (is_function || (item->kind == NodeKind::Variables && !item->storage &&
                             !item->root().first().child(NodeKind::Struct))))
            continue;
        const Hash key = combine(combine(checks.stage, index), static_cast<Hash>(checks.what));
        checked.items.push_back(checks.store.rewrite(
            item, key, checks.tree.keywords, [&](const Declaration& syntax, Edits& edits) {
                check_sites(checks, index, edits);
                if (syntax.kind == NodeKind::Function && syntax.function == "main"_k)
                    frame_main(syntax, "shaderpack_start();", "shaderpack_finish();", edits,
                               checks.store);
            }));
    }
    std::vector<Symbol> added;
    for (const Item& item : checked.items) {
        for (const Symbol name : item->uses) {
            if (name.text().starts_with("shaderpack_")) add_once(added, name);
        }
    }
    drop_false_constants(checked, added, checks.store);
    return checked;
}

}  // namespace

InstrumentedProgram add_value_checks(std::span<const StageTree> lowered, Instrumenting what,
                                     SyntaxStore& store, std::span<const Symbol> growing) {
    InstrumentedProgram program{.sites = {{.hazard = Hazard::Call}},
                                .writes_storage = writes_storage(lowered),
                                .marks_pixels = what >= Instrumenting::Explain};
    std::optional<Growth> growth;
    if (what == Instrumenting::Precision) growth.emplace(lowered, growing);
    for (std::size_t stage = 0; stage < lowered.size(); ++stage) {
        StageChecks checks{lowered[stage], stage,        what, growth ? &*growth : nullptr,
                           store,          program.sites};
        const std::string mode =
            fmt::format("const bool shaderpack_explains = {};", checks.explains());
        StageTree checked = with_checks(checks);
        if (program.writes_storage && checked.version < 430)
            checked.extensions.push_back({"GL_ARB_shader_image_size"_sym, "enable"_sym});
        add_first(checked, mode + runtime_glsl("value_checks") + checks.helpers.code(), store);
        add_last(checked, bookend_functions(checks, lowered.size() == 2, program.outputs), store);
        program.shaders.push_back(std::move(checked));
        program.shaders.push_back(companion_of(lowered[stage], mode + runtime_glsl("value_report"),
                                               what != Instrumenting::DetectInPlace, store));
    }
    return program;
}

}  // namespace shaderpack
