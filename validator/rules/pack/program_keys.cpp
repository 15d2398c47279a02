#include <fmt/core.h>

#include "validator/rules/pack/entries.h"
#include "validator/rules/pack/program_names.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

/// For `alphaTest.program.final`, written like a switch. `rest` starts at the extra word.
Diagnostic describe_extra_word(const Property& entry, std::string_view rest,
                               const SourceMap& sources) {
    // With the folder, which these keys do not take either.
    const std::string_view extra = rest.substr(0, rest.find(contains(rest, '/') ? '/' : '.') + 1);
    Diagnostic diagnostic =
        warning(Rule::UnknownProgram, entry.key.place_of(extra, sources),
                Message("`{}` names no program, so it does nothing", entry.key.text()),
                fmt::format("leave out `{}`: this key takes the program's name alone", extra));
    diagnostic.cause = "keys written like a switch";
    // The pack has never run with the entry in force. Those with a folder would become repeats.
    if (!contains(extra, '/'))
        diagnostic.offer("leave it out", replace_word(diagnostic.place, extra, ""), Safety::Unsafe);
    return diagnostic;
}

}  // namespace

void check_program_keys(const Arrangement& configuration, Diagnostics& diagnostics) {
    constexpr std::string_view families[] = {"alphaTest.", "blend.", "scale.", "flip.",
                                             "indirect."};
    std::vector<std::string_view> reported;
    for (const Property& entry : configuration.properties.all.entries) {
        for (const std::string_view family : families) {
            std::string_view name = entry.key.text();
            if (!consume(name, family)) continue;
            if (name.starts_with("program.")) {
                diagnostics.push_back(
                    describe_extra_word(entry, name, configuration.pack->sources));
                continue;
            }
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
            if (const std::string_view written = written_key(entry, configuration.pack->sources);
                !written.empty() && written != entry.key.text())
                diagnostics.back().help = advice_on_expanded_key(written);
        }
    }
}

}  // namespace shaderpack
