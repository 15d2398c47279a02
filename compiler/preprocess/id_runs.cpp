#include "compiler/preprocess/id_runs.h"

#include <algorithm>
#include <functional>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr auto is_of_id = [](char c) { return (c >= 'a' && c <= 'z') || c == '_' || is_digit(c); };

constexpr auto parts_ids = [](char c) {
    return c == ':' || c == ' ' || c == '=' || c == ',' || c == '.' || c == '\t';
};

}  // namespace

IdRuns::IdRuns(std::span<const Symbol> macros) {
    for (const Symbol macro : macros) add_name(macro);
}

void IdRuns::add(const Macro& macro) {
    has_parameters_ |= macro.form != Macro::Form::Object;
    add_name(macro.name);
}

void IdRuns::add_name(Symbol macro) {
    const std::string_view name = macro.text();
    if (std::all_of(name.begin(), name.end(), is_of_id)) lower_case_macros_.insert(hash_of(name));
}

std::size_t IdRuns::length(std::string_view rest) {
    // What stopped the last scan would stop this one.
    if (has_parameters_ || std::less()(rest.data(), scanned_to_)) return 0;
    auto at = rest.begin();
    for (;;) {
        at = std::find_if_not(at, rest.end(), parts_ids);
        const auto end = std::find_if_not(at, rest.end(), is_of_id);
        if (end == at ||
            (!lower_case_macros_.empty() && lower_case_macros_.contains(hash_of({at, end}))))
            break;
        at = end;
    }
    const std::string_view run(rest.begin(), at);
    scanned_to_ = run.data() + run.size();
    return at == rest.end() ? run.size() : run.find_last_of(" \t") + 1;
}

}  // namespace shaderpack
