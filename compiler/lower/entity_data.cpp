#include <fmt/core.h>

#include "compiler/lower/rewrites.h"
#include "compiler/source/text.h"

namespace shaderpack::rewrites {
namespace {

std::string_view suffix_of(Stage stage) {
    return stage == Stage::TessControl      ? "TCS"
           : stage == Stage::TessEvaluation ? "TES"
           : stage == Stage::Geometry       ? "GS"
                                            : "";
}

/// Declares the varying that carries a value into this stage and on to the next, copies it once for
/// each primitive, and returns the expression that reads it here.
std::string pass_along(Editor& editor, std::string_view qualifier, std::string_view type,
                       std::string_view name) {
    const Stage stage = editor.tree.stage;
    std::string output = fmt::format("{}{}", name, suffix_of(stage));
    if (stage == Stage::Vertex) {
        editor.add_at_top(fmt::format("{} out {} {};", qualifier, type, output));
        return output;
    }
    Stage previous = Stage::Vertex;
    for (const ProgramStage& each : editor.context.program.stages) {
        if (each.stage < stage) previous = each.stage;
    }
    std::string input = fmt::format("{}{}", name, suffix_of(previous));
    if (stage == Stage::Fragment) {
        editor.add_at_top(fmt::format("{} in {} {};", qualifier, type, input));
        return input;
    }
    const bool per_vertex = stage == Stage::TessControl;
    const std::string_view index = per_vertex ? "[gl_InvocationID]" : "[0]";
    editor.add_at_top(fmt::format("{0} in {1} {2}[]; {0} out {1} {3}{4};", qualifier, type, input,
                                  output, per_vertex ? "[]" : ""));
    editor.start_main_with(
        fmt::format("{}{} = {}{};", output, per_vertex ? index : "", input, index));
    return input + std::string(index);
}

/// Iris removes only a declaration that is exactly `uniform <type> <name>;`.
void remove_lone_uniform(Editor& editor, Symbol type, Symbol name) {
    const std::vector<Symbol> lone = {"uniform"_k, type, name, ";"_k};
    std::erase_if(editor.tree.items, [&](const Item& item) {
        return item->storage == "uniform"_k && item->tokens == lone;
    });
}

/// Iris misspells what it puts in place of an ID there.
void refuse_in_tessellation(Editor& editor, Symbol id) {
    const std::vector<Symbol> unused = unused_function_names(editor.tree);
    for (std::uint32_t index = 0; index < editor.tree.items.size(); ++index) {
        const Item& item = editor.tree.items[index];
        if (!contains(item->uses, id) || contains(unused, item->function)) continue;
        const auto token =
            static_cast<std::uint32_t>(std::ranges::find(item->tokens, id) - item->tokens.begin());
        return editor.refuse(
            {index, token}, Rule::UndeclaredName,
            Message("Iris cannot supply `{}` in a tessellation stage of entities", id.text()),
            "pass it on from the vertex stage, in a varying of your own");
    }
}

}  // namespace

void entity_color(Editor& editor) {
    remove_lone_uniform(editor, "vec4"_sym, "entityColor"_sym);
    const std::string color = pass_along(editor, "", "vec4", "entityColor");
    const std::string vertex_color = pass_along(editor, "", "vec4", "iris_vertexColor");
    if (color != "entityColor") editor.substitute({{"entityColor"_sym, color}});
    if (editor.is(Stage::Fragment)) {
        editor.start_main_with(fmt::format("float iris_vertexColorAlpha = {}.a;", vertex_color));
    } else if (editor.is(Stage::Vertex)) {
        editor.add_at_top("uniform sampler2D iris_overlay; in ivec2 iris_UV1;");
        editor.start_main_with(R"(
            vec4 overlayColor = texelFetch(iris_overlay, iris_UV1, 0);
            entityColor = overlayColor.a == 1.0 ? vec4(0.0) : vec4(overlayColor.rgb, 1.0 - overlayColor.a);
            iris_vertexColor = iris_Color;
        )");
    }
}

void entity_ids(Editor& editor) {
    for (const Symbol name : {"entityId"_sym, "blockEntityId"_sym, "currentRenderedItemId"_sym}) {
        remove_lone_uniform(editor, "int"_k, name);
        if (editor.is(Stage::TessControl) || editor.is(Stage::TessEvaluation))
            refuse_in_tessellation(editor, name);
    }
    const std::string ids = pass_along(editor, "flat", "ivec3", "iris_entityInfo");
    editor.substitute({{"entityId"_sym, ids + ".x"},
                       {"blockEntityId"_sym, ids + ".y"},
                       {"currentRenderedItemId"_sym, ids + ".z"}});
    if (editor.is(Stage::Vertex)) {
        editor.add_at_top("in ivec3 iris_Entity;");
        editor.start_main_with("iris_entityInfo = iris_Entity;");
    }
}

}  // namespace shaderpack::rewrites
