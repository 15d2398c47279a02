#include <algorithm>

#include <fmt/core.h>

#include "compiler/backend/glsl_features.h"
#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"

// What glslang accepts and a driver refuses, inside one stage. tests/drivers/probes.txt has each.
namespace shaderpack {
namespace {

enum class Word : std::uint8_t { NotSeen, Plain, Reserved, Underscores, LegacyLookup, QueryLod };

Word classify_word(std::string_view text) {
    static const auto legacy_lookups = split_words(
        "texture1D texture1DLod texture1DProj texture1DProjLod texture2DProjLod texture3DProjLod "
        "textureCube textureCubeLod shadow1D shadow1DProj shadow2DProj shadow2DProjLod");
    if (text == "packed" || text == "row_major") return Word::Reserved;
    if (text == "textureQueryLod") return Word::QueryLod;
    if (has_text(text, "__")) return Word::Underscores;
    return contains(legacy_lookups, text) ? Word::LegacyLookup : Word::Plain;
}

Word word_of(Symbol name) {
    thread_local SymbolMap<Word> words;
    const Word known = words.get(name);
    return known != Word::NotSeen ? known : words[name] = classify_word(name.text());
}

bool is_image_parameter(const Declaration& function, const Name& name) {
    return name.role == Name::Role::DeclaresParameter &&
           function.node(name.owner).first().symbol().kind() == SymbolKind::Type &&
           has_text(function.node(name.owner).first().symbol().text(), "image");
}

/// The first `case` whose plain number has another sign than the value that it is compared with.
std::uint32_t mismatched_case(const IndexedFunction& function, Node selection) {
    const NumberKind value = classify_number(function, selection.first()).kind;
    if (value != NumberKind::Signed && value != NumberKind::Unsigned) return no_index;
    const NumberKind wrong =
        value == NumberKind::Signed ? NumberKind::Unsigned : NumberKind::IntegerLiteral;
    for (const Node child : selection.first().next()) {
        if (child.kind() == NodeKind::Case && child.first() &&
            classify_number(function, child.first()).kind == wrong)
            return child.token();
    }
    return no_index;
}

void check_declared_name(const StageView& stage, Site site) {
    const Symbol name = stage.tree.items[site.item]->tokens[site.token];
    if (word_of(name) == Word::Reserved) {
        stage.report(site, error(Rule::ReservedName, {},
                                 Message("`{}` is a reserved word to drivers", name.text()),
                                 "choose another name"));
    } else if (word_of(name) == Word::Underscores) {
        stage.report_construct(
            Construct::DoubleUnderscore, site,
            error(Rule::UnportableCode, {},
                  Message("`{}` has two underscores in a row, which NVIDIA's driver refuses",
                          name.text()),
                  "choose another name"));
    }
}

/// The global images that calls pass to a parameter.
std::vector<std::pair<Site, GlobalVariable>> images_passed(const StageView& stage,
                                                           const Declaration& callee,
                                                           Node parameter) {
    int position = 0;
    for (Node each = callee.root().first().first().next(); each != parameter; ++each) ++position;
    std::vector<std::pair<Site, GlobalVariable>> images;
    for (const StageView::Function& caller : stage.functions) {
        if (!caller.can_run || !contains(caller.syntax->uses, callee.function)) continue;
        for (std::uint32_t index = 0; index < caller.syntax->nodes.size(); ++index) {
            const Node call = caller.syntax->node(index);
            if (call.kind() != NodeKind::Call || call.symbol() != callee.function) continue;
            Node argument = call.first();
            for (int i = 0; i < position && argument; ++i) ++argument;
            const GlobalVariable image =
                argument ? stage.variable(argument.symbol()) : GlobalVariable();
            if (image && image.type() == parameter.first().symbol())
                images.push_back({{caller.item, argument.token()}, image});
        }
    }
    return images;
}

void check_image_parameter(const StageView& stage, const Declaration& function, Node parameter) {
    const std::string_view name = parameter.child(NodeKind::Declarator).symbol().text();
    for (const auto& [site, image] : images_passed(stage, function, parameter)) {
        if (image.variables.has_qualifier("restrict"_k) && !parameter.has_qualifier("restrict"_k)) {
            stage.report(site, error(Rule::TypeMismatch, {},
                                     Message("`{}` is `restrict`, and the parameter `{}` is not",
                                             stage.spelling(site), name)));
        } else if (!image_format(image.variables).empty() && image_format(parameter).empty() &&
                   !enables(stage.tree, "GL_EXT_shader_image_load_formatted"_sym)) {
            stage.report_construct(Construct::ImageParameter, site,
                                   error(Rule::UnportableCode, {},
                                         Message("`{}` has a format and the parameter `{}` has "
                                                 "none, which NVIDIA's driver refuses",
                                                 stage.spelling(site), name),
                                         "use the image directly, or through a macro; Mesa refuses "
                                         "a format on a parameter"));
        }
    }
}

void check_call(const StageView& stage, Site site, Symbol name) {
    if (name == "texture"_sym) {
        const auto is_cube_array = [](const GlobalVariable& each) {
            return each.type() == "samplerCubeArrayShadow"_sym;
        };
        if (stage.tree.stage != Stage::Compute || stage.target.accepts(Construct::ComputeBias) ||
            std::any_of(stage.uniforms.begin(), stage.uniforms.end(), is_cube_array))
            return;
        stage.report(
            site, error(Rule::WrongStage, {}, "`texture` takes a bias only in the fragment stage",
                        "only NVIDIA's driver accepts it here; use `textureLod`"));
    } else if (stage.use_of(name).item != no_index ||
               find_declaration(stage.tree, name).item != no_index) {
        return;
    } else if (word_of(name) == Word::QueryLod && stage.version < 400) {
        stage.report(site, error(Rule::NeedsVersion, {}, "`textureQueryLod` needs GLSL 400",
                                 "its extension spells it `textureQueryLOD`"));
    } else if (word_of(name) == Word::LegacyLookup) {
        stage.report_construct(Construct::LegacyLookup, site,
                               error(Rule::UnportableCode, {},
                                     Message("Iris does not rewrite `{}`, and NVIDIA's driver "
                                             "refuses it in the core profile",
                                             name.text()),
                                     "use `texture`, `textureLod` or `textureProj`"));
    }
}

void check_suspect(const StageView& stage, const StageView::Function& function,
                   std::uint32_t token) {
    const Declaration& syntax = *function.syntax;
    const Site site{function.item, token};
    if (syntax.tokens[token] == "case"_k) {
        if (stage.version < 400 && !enables(stage.tree, "GL_ARB_gpu_shader5"_sym))
            stage.report(
                site, error(Rule::TypeMismatch, {},
                            "this `case` is signed where the `switch` is unsigned, or the reverse",
                            "before GLSL 400 they must match: `1u` is unsigned and `1` is signed"));
        return;
    }
    const Name& name = syntax.names_in({token, token + 1})[0];
    if (name.role == Name::Role::Calls) {
        check_call(stage, site, syntax.tokens[token]);
    } else if (name.role != Name::Role::DeclaresFunction) {
        check_declared_name(stage, site);
        if (is_image_parameter(syntax, name))
            check_image_parameter(stage, syntax, syntax.node(name.owner));
    } else if (token != syntax.root().token() && !stage.target.accepts(Construct::LocalPrototype)) {
        stage.report(
            site, error(Rule::InvalidGlsl, {},
                        Message("the prototype of `{}` is inside a function", stage.spelling(site)),
                        "only NVIDIA's driver accepts that; move it outside"));
    }
}

void check_layout_order(const StageView& stage, std::uint32_t index) {
    const Declaration& declaration = *stage.tree.items[index].syntax;
    if (!declaration.storage || declaration.storage == "const"_k) return;
    const std::uint32_t layout = declaration.root().find_qualifier("layout"_k);
    if (layout == no_index || layout < declaration.root().find_qualifier(declaration.storage))
        return;
    stage.report({index, layout}, error(Rule::NeedsVersion, {},
                                        Message("before GLSL 420, `layout` must come before `{}`",
                                                declaration.storage.text())));
}

void check_group_size_order(const StageView& stage) {
    const Symbol size = "gl_WorkGroupSize"_sym;
    for (std::uint32_t index = 0; index < stage.tree.items.size(); ++index) {
        const Item& item = stage.tree.items[index];
        if (item->kind == NodeKind::Defaults && item->root().has_qualifier("in"_k)) return;
        if (!item->mentions_name(size)) continue;
        const auto token = std::ranges::find(item->tokens, size) - item->tokens.begin();
        stage.report(
            {index, static_cast<std::uint32_t>(token)},
            error(Rule::UndeclaredName, {}, "`gl_WorkGroupSize` is used before the size is given",
                  "move `layout(local_size_x = ...) in;` above this line"));
        return;
    }
}

}  // namespace

void note_suspects(const IndexedFunction& function, FunctionNotes& notes) {
    const Declaration& syntax = function.syntax;
    for (const Name& name : syntax.names) {
        if (!name.is_declaration() && name.role != Name::Role::Calls) continue;
        const Word word = word_of(syntax.tokens[name.token]);
        const bool is_suspect = name.role == Name::Role::Calls
                                    ? word == Word::LegacyLookup || word == Word::QueryLod
                                    : word != Word::Plain || is_image_parameter(syntax, name) ||
                                          (name.role == Name::Role::DeclaresFunction &&
                                           name.token != syntax.root().token());
        if (is_suspect) notes.suspects.push_back(name.token);
    }
    const Symbol texture = "texture"_sym;
    for (std::uint32_t index = 0; index < syntax.nodes.size(); ++index) {
        const Node node = syntax.node(index);
        if (node.kind() == NodeKind::Switch) {
            if (const std::uint32_t label = mismatched_case(function, node); label != no_index)
                notes.suspects.push_back(label);
        } else if (node.kind() == NodeKind::Call && node.symbol() == texture && node.first() &&
                   node.first().next() && node.first().next().next()) {
            notes.suspects.push_back(node.token());
        }
    }
}

void check_driver_dialect(const StageView& stage) {
    for (const StageView::Function& function : stage.functions) {
        for (const std::uint32_t token : function.notes->suspects)
            check_suspect(stage, function, token);
    }
    if (stage.tree.stage == Stage::Compute) check_group_size_order(stage);
    const bool needs_layout_first = stage.version < 420 &&
                                    !stage.target.accepts(Construct::LateLayout) &&
                                    !enables(stage.tree, "GL_ARB_shading_language_420pack"_sym);
    for (std::uint32_t index = 0; index < stage.tree.items.size(); ++index) {
        const Declaration& declaration = *stage.tree.items[index].syntax;
        if (declaration.function) continue;
        if (needs_layout_first) check_layout_order(stage, index);
        for (const Name& name : declaration.names) {
            if (name.is_declaration() && word_of(declaration.tokens[name.token]) != Word::Plain)
                check_declared_name(stage, {index, name.token});
        }
    }
}

}  // namespace shaderpack
