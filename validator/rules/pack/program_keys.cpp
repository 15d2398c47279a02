#include <fmt/core.h>

#include "validator/rules/pack/program_names.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {

void check_program_keys(const Arrangement& configuration, Diagnostics& diagnostics) {
    constexpr std::string_view families[] = {"alphaTest.", "blend.", "scale.", "flip.",
                                             "indirect."};
    std::vector<std::string_view> reported;
    for (const Property& entry : configuration.properties.all.entries) {
        for (const std::string_view family : families) {
            std::string_view name = entry.key.text();
            if (!consume(name, family)) continue;
            if (family == "blend." || family == "flip.") name = name.substr(0, name.find('.'));
            // A flip can also come before the first pass of a kind.
            if (family == "flip." && name.ends_with("_pre")) name.remove_suffix(4);
            if (is_program_name(name) || contains(reported, name)) continue;
            reported.push_back(name);
            diagnostics.push_back(with_suggestion(
                warning(Rule::UnknownProgram, entry.key.place_of(name, configuration.pack->sources),
                        Message("`{}` is not the name of a program, so `{}` does nothing", name,
                                entry.key.text()),
                        contains(name, '/')
                            ? "leave out the folder: this key is for every dimension"
                            : ""),
                suggest_program(name)));
            if (contains(name, '/')) diagnostics.back().cause = "keys with a folder";
        }
    }
}

}  // namespace shaderpack
