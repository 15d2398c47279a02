#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/rules/pack/option_names.h"
#include "validator/rules/pack/rules.h"

namespace shaderpack {
namespace {

/// Loaders and mods define names of these forms that this installation may lack.
bool could_come_from_loader(std::string_view name) {
    constexpr std::string_view prefixes[] = {
        "MC_", "IRIS_", "IS_", "BIOME_", "CAT_", "PPT_", "DH_", "MAX_COLOR_BUFFERS", "COLORWHEEL"};
    const auto starts_name = [&](std::string_view prefix) { return name.starts_with(prefix); };
    return std::any_of(std::begin(prefixes), std::end(prefixes), starts_name) ||
           std::any_of(mod_table.begin(), mod_table.end(),
                       [&](const ModInfo& mod) { return starts_name(mod.macro); });
}

bool defines(const LexedFile& file, Symbol name) {
    return std::any_of(file.macros.begin(), file.macros.end(),
                       [&](const Macro& macro) { return macro.name == name; });
}

/// The first use of each name in a condition that nothing defines for the file.
std::vector<Token> undefined_names(const Pack& pack, const LexedFile& file) {
    std::vector<Symbol> seen;
    std::vector<Token> names;
    for (const Step& step : file.steps) {
        if (!step.opens_condition() && step.kind != Step::Kind::Elif) continue;
        for (const Token& token : file.tokens_of(step)) {
            const Symbol name = token.symbol;
            if (!name.is_word() || pack.properties_macros->find(name) != nullptr ||
                contains(seen, name))
                continue;
            seen.push_back(name);
            if (name.text() != "defined" && !defines(file, name) &&
                !could_come_from_loader(name.text()) && !is_dropped_option(pack, name.text()))
                names.push_back(token);
        }
    }
    return names;
}

}  // namespace

void check_property_conditions(const Pack& pack, Diagnostics& diagnostics) {
    for (const char* name :
         {"shaders.properties", "block.properties", "item.properties", "entity.properties"}) {
        const LexedFile* file = pack.properties_file(name);
        // The conditions of a map that GLSL includes may be meant for that.
        if (file == nullptr || pack.graph.find(fmt::format("shaders/{}", name)) != nullptr)
            continue;
        for (const Token& token : undefined_names(pack, *file)) {
            const auto& glsl = pack.graph.files();
            const bool is_of_glsl =
                std::any_of(glsl.begin(), glsl.end(), [&](const GraphFile& each) {
                    return each.lexed && defines(*each.lexed, token.symbol);
                });
            const std::string_view macro = token.symbol.text();
            std::string help =
                is_of_glsl ? "of the macros in GLSL, a properties file sees only the options"
                           : pack.options.suggest(macro);
            // Any other name may be one that a mod defines, or a way to switch lines off.
            if (help.empty()) continue;
            diagnostics.push_back(
                warning(Rule::UnknownOption, pack.sources.place(token.location, macro.size()),
                        Message("`{}` is not an option, so it is never defined here", macro),
                        std::move(help)));
        }
    }
}

}  // namespace shaderpack
