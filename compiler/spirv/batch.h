#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/pack/directives.h"
#include "compiler/selection.h"
#include "compiler/spirv/interface.h"
#include "compiler/spirv/memo.h"
#include "compiler/spirv/outline.h"

namespace shaderpack {

/// A stage in Vulkan form, however many programs, profiles and dimensions have it.
struct BatchStage {
    Stage stage;
    /// Of its kind and text, and so the same in every run. Equal ones give the same SPIR-V.
    LastingKey key;
    std::string text;
    StageOutline outline;

    /// Set by compiling. The module has no locations or bindings yet, and is empty on failure.
    Words module;
    Interface interface;
    std::string complaint;
};

/// A program in the main way that Iris patches it.
struct BatchProgram {
    ProgramUse use;
    StageDirectives directives;
    /// Empty if Iris draws nothing with the program, or a fault keeps it from being lowered.
    std::vector<const BatchStage*> stages;
};

enum class Tables : std::uint8_t {
    AsWritten,
    /// For validating only: every entry of a long one becomes 1, since glslang searches all its
    /// constants for each new one.
    Blank,
};

/// Every program of some setups on its way to SPIR-V. The setups must outlive it.
class SpirvBatch {
public:
    using Programs = std::span<const BatchProgram* const>;

    /// Lowers the programs, which is quick beside compiling them.
    SpirvBatch(std::span<const Setup* const> setups, unsigned threads,
               Tables tables = Tables::AsWritten);

    /// These two compile each distinct stage of `wanted` that has not been compiled yet.
    void compile_plain(Programs wanted);
    void compile_optimized(Programs wanted, Memo& memo);

    /// By setup and folder, each in the order of its frame.
    const std::vector<BatchProgram>& programs() const { return programs_; }
    std::vector<const BatchProgram*> all() const;
    /// Those of one folder of one setup.
    std::span<const BatchProgram> frame(const Setup& setup, const std::string& folder) const;
    std::size_t distinct_stages() const { return stages_.size(); }
    unsigned threads() const { return threads_; }

private:
    void compile(Programs wanted, const std::function<void(BatchStage&)>& make_module);

    unsigned threads_;
    std::map<Hash, BatchStage> stages_;  ///< By the hash of the tree, which is quicker to take.
    std::vector<BatchProgram> programs_;
};

/// The note that a stage cannot be written in a language, such as "SPIR-V".
Diagnostic untranslatable(const BatchProgram& program, std::size_t stage, std::string_view language,
                          std::string_view complaint);

/// The note for a stage that has a complaint, at the author's own text where that is known. Empty
/// if the program does not compile in the game either, which `check` reports.
std::optional<Diagnostic> explain_complaint(const BatchProgram& program, std::size_t stage);

}  // namespace shaderpack
