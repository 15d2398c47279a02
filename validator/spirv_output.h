#pragma once

#include <filesystem>

#include "compiler/package/emit.h"
#include "compiler/spirv/linked_batch.h"
#include "validator/finding.h"

namespace shaderpack {

/// Every program of a plan as optimised SPIR-V, or translated from it. The plan must outlive it.
class SpirvOutput {
public:
    SpirvOutput(const Plan& plan, Language language, unsigned threads, Memo& memo);

    /// Adds a note for each construct that could not be expressed.
    void add_notes(Report& report) const;

    /// Writes the stages as `emit_stages` does, with the language's extension added, and a
    /// manifest.json in each dimension's folder. Returns their paths.
    WrittenFiles write(const std::filesystem::path& folder) const;

private:
    std::string_view extension() const;
    WrittenFiles write_frame(const Setup& setup, const Dimension& dimension,
                             const std::filesystem::path& folder) const;

    const Plan& plan_;
    Language language_;
    SpirvBatch batch_;
    std::vector<std::shared_ptr<const SpirvProgram>> linked_;
};

}  // namespace shaderpack
