#pragma once

#include <optional>
#include <string_view>

#include "compiler/pack/program_table.h"

namespace shaderpack {

/// The stage that a pack's file holds, going by its extension in exact letter case.
inline std::optional<Stage> stage_of_file(std::string_view path) {
    for (const StageInfo& stage : stage_table) {
        if (path.substr(path.rfind('.') + 1) == stage.pack_extension) return stage.stage;
    }
    return std::nullopt;
}

}  // namespace shaderpack
