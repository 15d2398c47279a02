#pragma once

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {

/// Requires today's Snell to keep each of the `count` values in a player's file.
inline void check_snell_keeps(const std::string& saved, std::size_t count) {
    const Pack snell(PackFiles::open(SHADERPACK_SOURCE_DIR "/shaderpack"), {});
    const Plan plan = make_plan(snell, {.settings_file = saved});
    CAPTURE(plan.ignored_settings);
    REQUIRE(plan.ignored_settings.empty());
    const SourceFile file(saved, read_file(saved), Encoding::Utf8);
    const Properties settings = parse_properties(file);
    CHECK(settings.entries.size() == count);
    for (const Property& entry : settings.entries) {
        INFO(entry.key.text());
        const Option& option = *snell.options.find(entry.key.text());
        CHECK(contains(option.values, entry.value.text()));
        CHECK(value_of(option, plan.chosen) == entry.value.text());
    }
}

}  // namespace shaderpack::testing
