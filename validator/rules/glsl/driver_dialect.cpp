#include <algorithm>

#include <fmt/core.h>

#include "compiler/backend/glsl_features.h"
#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"

// What glslang accepts and a driver refuses, inside one stage. tests/drivers/probes.txt has each.
namespace shaderpack {
namespace {

enum class Word : std::uint8_t {
    NotSeen,
    Plain,
    Reserved,
    Underscores,
    Keyword,
    LegacyLookup,
    QueryLod,
    Removed
};

Word classify_word(std::string_view text) {
    static const auto legacy_lookups = split_words(
        "texture1D texture1DLod texture1DProj texture1DProjLod texture2DLod texture2DProjLod "
        "texture3D texture3DLod texture3DProj texture3DProjLod "
        "textureCube textureCubeLod shadow1D shadow1DLod shadow1DProj shadow2D shadow2DLod "
        "shadow2DProj shadow2DProjLod");
    static const auto removed =
        split_words("gl_MaxLights gl_MaxClipPlanes gl_MaxTextureCoords gl_MaxTextureUnits");
    if (contains(removed, text)) return Word::Removed;
    if (text == "char" || text == "register") return Word::Keyword;
    if (text == "packed" || text == "row_major") return Word::Reserved;
    if (text == "textureQueryLod" || text == "textureQueryLOD") return Word::QueryLod;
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

void check_declared_name(const StageView& stage, Site site) {
    const Symbol name = stage.tree.items[site.item]->tokens[site.token];
    if (word_of(name) == Word::Reserved) {
        offer_free_name(
            stage.report(site, error(Rule::ReservedName, {},
                                     Message("`{}` is a reserved word to drivers", name.text()),
                                     "choose another name")));
    } else if (word_of(name) == Word::Keyword || word_of(name) == Word::Underscores) {
        const bool is_keyword = word_of(name) == Word::Keyword;
        Diagnostic diagnostic = error(
            Rule::UnportableCode, place_of(stage.tree, site, stage.pack.sources),
            Message("`{}` {}", name.text(),
                    is_keyword ? "is a reserved word to NVIDIA's driver"
                               : "has two underscores in a row, which NVIDIA's driver refuses"),
            "choose another name");
        offer_free_name(diagnostic);
        stage.report_construct(is_keyword ? Construct::CKeyword : Construct::DoubleUnderscore, site,
                               std::move(diagnostic));
    }
}

void check_image_parameter(const StageView& stage, const Declaration& function, Node parameter) {
    const std::string_view name = parameter.child(NodeKind::Declarator).symbol().text();
    for (const auto& [caller, argument] : stage.arguments_for(function, parameter)) {
        const Site site{caller->item, argument.token()};
        const GlobalVariable image = stage.variable(argument.symbol());
        if (!image || image.type() != parameter.first().symbol()) continue;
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

void check_query_lod(const StageView& stage, Site site, Symbol name) {
    const bool has_both = stage.target.accepts(Construct::BroadShader5) &&
                          enables(stage.tree, "GL_ARB_gpu_shader5"_sym);
    if (name == "textureQueryLod"_sym && stage.version < 400 && !has_both) {
        stage.report(site, error(Rule::NeedsVersion, {}, "`textureQueryLod` needs GLSL 400",
                                 "its extension spells it `textureQueryLOD`"));
    } else if (name == "textureQueryLOD"_sym &&
               !enables(stage.tree, "GL_ARB_texture_query_lod"_sym)) {
        stage
            .report(site, error(Rule::NeedsVersion, {},
                                "`textureQueryLOD` needs GL_ARB_texture_query_lod",
                                "from GLSL 400 there is `textureQueryLod`"))
            .offer(stage.version >= 400 ? "textureQueryLod" : "", Safety::Safe);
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
    } else if (find_declaration(stage.tree, name).item != no_index) {
        return;
    } else if (word_of(name) == Word::QueryLod) {
        check_query_lod(stage, site, name);
    } else if (name == "texture2D"_sym) {
        // glslang has dropped every form but this one, with a bias.
        if (stage.version >= 420)
            offer_core_lookup(stage.report(site, error(Rule::NeedsVersion, {},
                                                       "`texture2D` is not part of the core "
                                                       "profile, and Iris does not rewrite it here",
                                                       "use `texture`")),
                              name.text());
    } else if (stage.tree.version < 420) {
        Diagnostic diagnostic = error(
            Rule::UnportableCode, place_of(stage.tree, site, stage.pack.sources),
            Message(
                "Iris does not rewrite `{}`, and NVIDIA's driver refuses it in the core profile",
                name.text()),
            "use `texture`, `textureLod` or `textureProj`");
        offer_core_lookup(diagnostic, name.text());
        diagnostic.cause = "old lookups in " + diagnostic.place.file;
        stage.report_construct(Construct::LegacyLookup, site, std::move(diagnostic));
    }
}

void check_suspect(const StageView& stage, const StageView::Function& function,
                   std::uint32_t token) {
    const Declaration& syntax = *function.syntax;
    const Site site{function.item, token};
    const Name& name = syntax.names_in({token, token + 1})[0];
    if (name.role == Name::Role::Calls) {
        check_call(stage, site, syntax.tokens[token]);
    } else if (name.is_use()) {
        stage.report(
            site,
            error(Rule::NeedsVersion, {},
                  Message("`{}` is not part of the core profile, and Iris does not rewrite it",
                          syntax.tokens[token].text())));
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

void check_storage(const StageView& stage, std::uint32_t index, bool has_order) {
    const Declaration& declaration = *stage.tree.items[index].syntax;
    const Node root = declaration.root();
    const std::string_view storage = declaration.storage.text();
    if ((storage == "varying" || storage == "attribute") && stage.tree.version < 420) {
        const std::uint32_t word = root.find_qualifier(declaration.storage);
        const bool is_output = storage == "varying" && stage.tree.stage == Stage::Vertex;
        stage.report_construct(Construct::LegacyStorage, {index, word},
                               error(Rule::UnportableCode, {},
                                     Message("Iris does not rewrite `{}` here, and NVIDIA's driver "
                                             "refuses it in the core profile",
                                             storage),
                                     "use `in` or `out`"),
                               is_output ? "change to `out`" : "change to `in`",
                               stage.code_of(index).replace(word, is_output ? "out" : "in"));
    }
    if (!declaration.has_unusual_qualifiers) return;
    const auto follows = [&](Symbol late, Symbol early) {
        return root.has_qualifier(late) && root.find_qualifier(early) < root.find_qualifier(late);
    };
    if ((!has_order && follows("flat"_k, "centroid"_k)) ||
        (root.has_qualifier("flat"_k) && root.has_qualifier("sample"_k))) {
        stage.report_construct(
            Construct::LateFlat, {index, root.find_qualifier("flat"_k)},
            error(Rule::UnportableCode, {},
                  "NVIDIA's driver refuses `flat` after `centroid` or with `sample`",
                  "a `flat` value needs neither; remove it"),
            "keep only `flat`",
            stage.code_of(index).remove(
                root.find_qualifier(root.has_qualifier("sample"_k) ? "sample"_k : "centroid"_k)));
    }
    if (!follows("layout"_k, declaration.storage)) return;
    const Site layout{index, root.find_qualifier("layout"_k)};
    if (declaration.kind == NodeKind::InterfaceBlock &&
        root.qualifiers().tokens().back() == ")"_k) {
        stage.report(layout,
                     error(Rule::SyntaxError, {},
                           Message("the `layout` of a block must come before `{}`", storage)));
    } else if (has_order && !stage.target.accepts(Construct::LateLayout)) {
        stage.report(layout,
                     error(Rule::NeedsVersion, {},
                           Message("before GLSL 420, `layout` must come before `{}`", storage)));
    }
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
        const Word word = word_of(syntax.tokens[name.token]);
        if (name.role == Name::Role::UsesVariable && word == Word::Removed)
            notes.suspects.push_back(name.token);
        if (!name.is_declaration() && name.role != Name::Role::Calls) continue;
        const bool is_suspect = name.role == Name::Role::Calls
                                    ? word == Word::LegacyLookup || word == Word::QueryLod
                                    : word != Word::Plain || is_image_parameter(syntax, name) ||
                                          (name.role == Name::Role::DeclaresFunction &&
                                           name.token != syntax.root().token());
        if (is_suspect) notes.suspects.push_back(name.token);
    }
    const Symbol texture = "texture"_sym;
    const Symbol old_texture = "texture2D"_sym;
    for (std::uint32_t index = 0; index < syntax.nodes.size(); ++index) {
        const Node node = syntax.node(index);
        if (node.kind() == NodeKind::Call &&
            (node.symbol() == texture || node.symbol() == old_texture) && node.first() &&
            node.first().next() && node.first().next().next()) {
            notes.suspects.push_back(node.token());
        }
    }
}

void check_driver_dialect(const StageView& stage) {
    for (const StageView::Function& function : stage.functions) {
        if (stage.tree.items[function.item].first_token == no_index) continue;
        for (const std::uint32_t token : function.notes->suspects)
            check_suspect(stage, function, token);
    }
    if (stage.tree.stage == Stage::Compute) check_group_size_order(stage);
    const bool has_order =
        stage.version < 420 && !enables(stage.tree, "GL_ARB_shading_language_420pack"_sym);
    for (std::uint32_t index = 0; index < stage.tree.items.size(); ++index) {
        const Declaration& declaration = *stage.tree.items[index].syntax;
        if (declaration.function) continue;
        if (declaration.storage && declaration.storage != "const"_k)
            check_storage(stage, index, has_order);
        for (const Name& name : declaration.names) {
            if (name.is_declaration() && word_of(declaration.tokens[name.token]) != Word::Plain)
                check_declared_name(stage, {index, name.token});
        }
    }
}

}  // namespace shaderpack
