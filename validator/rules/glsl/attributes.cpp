#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"
#include "validator/rules/glsl/loader_names.h"

namespace shaderpack {

void check_attributes(const StageView& vertex) {
    const std::span<const std::string_view> supplied = builtin_attributes();
    for (const GlobalVariable& input : vertex.inputs) {
        const Site site = declaration_of(input);
        const std::string_view name = input.declarator.symbol().text();
        if (!vertex.use_of(input.declarator.symbol()).is_used ||
            vertex.written_token(site) == nullptr)
            continue;
        if (name.starts_with("iris_") ||
            (contains(supplied, name) && !vertex.target.loader->lacks(Supply::Attribute, name)) ||
            input.variables.layout_item("location"_sym) ||
            vertex.target.loader->adds(Supply::Attribute, name))
            continue;
        const Suggestion nearest =
            contains(supplied, name) ? Suggestion(name) : Suggestion(name).among(supplied);
        vertex
            .report(site, warning(Rule::UnknownAttribute, {},
                                  Message("{} supplies no vertex attribute `{}`",
                                          vertex.target.loader->name, name),
                                  nearest.question()))
            .offer_renaming(name, nearest.best());
    }
}

}  // namespace shaderpack
