#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "compiler/pack/directives.h"
#include "compiler/pack/programs.h"
#include "compiler/preprocess/preprocessor.h"
#include "compiler/syntax/stage_tree.h"

namespace shaderpack {

/// One stage file under some settings, as the author wrote it.
struct ParsedStage {
    std::shared_ptr<const Preprocessed> source;
    /// Empty after a syntax error, and in a program with no patches.
    std::optional<StageTree> tree;
    StageDirectives directives;  ///< Only fragment and compute stages have any.
    Diagnostics diagnostics;
    /// Of its text and where that comes from. Settings that leave this alone leave the rest alone
    /// too, apart from the conditions and oddities in `source`.
    Hash content = 0;
};

/// In the order of `Program::stages`.
using ParsedProgram = std::vector<std::shared_ptr<const ParsedStage>>;

/// Takes programs from files to lowered trees, and remembers its work. Use one per thread; the
/// trees that it returns are valid while it lives.
class Frontend {
public:
    /// Records `Preprocessed::conditions` if asked to.
    explicit Frontend(bool record_conditions = false) : record_conditions_(record_conditions) {}

    /// A stage whose options have the values of an earlier call comes back as the same object.
    /// The program must not be incomplete.
    ParsedProgram parse(const Configuration& configuration, const Program& program) {
        return parse(configuration, configuration.settings, program);
    }
    /// For `settings` that differ from the configuration's only in what its properties do not read.
    ParsedProgram parse(const Configuration& configuration, const Settings& settings,
                        const Program& program);

    /// Empty if a stage has no tree, or if Iris would refuse to patch it, which is reported.
    std::vector<StageTree> lower(const ParsedProgram& parsed, const Configuration& configuration,
                                 const Program& program, const Patch& patch,
                                 Diagnostics& diagnostics);

    /// As `lower`, then changed so that glslang's verdict is that of the target's driver.
    std::vector<StageTree> lower_for_glslang(const ParsedProgram& parsed,
                                             const Configuration& configuration,
                                             const Program& program, const Patch& patch,
                                             Diagnostics& diagnostics);

    /// Frees the remembered stages, which are large, when their files will not be needed again.
    void forget_stages() { stages_.clear(); }

    const SyntaxStore& store() const { return store_; }
    SyntaxStore& store() { return store_; }

private:
    struct Remembered {
        Settings settings;
        std::shared_ptr<const Predefined> macros;
        bool is_compiled;
        std::shared_ptr<const ParsedStage> stage;
    };

    std::shared_ptr<const ParsedStage> parse_anew(const Configuration& configuration,
                                                  const Settings& settings, const Program& program,
                                                  const ProgramStage& stage);

    bool record_conditions_;
    Preprocessor preprocessor_;
    SyntaxStore store_;
    std::map<std::pair<const GraphFile*, Hash>, std::vector<Remembered>> stages_;
};

}  // namespace shaderpack
