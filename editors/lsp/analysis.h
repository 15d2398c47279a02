#pragma once

#include <memory>

#include "editors/lsp/stage_index.h"
#include "editors/lsp/texts.h"
#include "validator/fixes.h"

namespace shaderpack::lsp {

/// A revision, and what the server's own thread has worked out about it so far.
struct Analysis {
    Analysis(std::shared_ptr<const Revision> loaded, std::string_view preferred_stage)
        : revision(std::move(loaded)),
          pack(revision->pack),
          texts(pack),
          stages(*revision, preferred_stage) {}

    /// Null if no program of the profile includes the cursor's file.
    const StageUse* stage_at(const Cursor& cursor) {
        if (cursor.file == nullptr) return nullptr;
        const Location start = cursor.location_of(cursor.line);
        return stages.stage_for(*cursor.file, start, start + cursor.line.size());
    }

    std::shared_ptr<const Revision> revision;
    const Pack& pack;
    Texts texts;
    StageIndex stages;
    std::optional<FixTrial> fixes;  ///< Made when an editor first asks for one.
};

}  // namespace shaderpack::lsp
