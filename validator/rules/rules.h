#pragma once

#include <map>
#include <memory>
#include <span>

#include "compiler/frame/faults.h"
#include "compiler/frontend.h"
#include "compiler/pack/pack_outline.h"

/// The rules for what loads and is still wrong, grouped by what they depend on. The checker calls
/// each group again only when that has changed, and hands it nothing else.
namespace shaderpack {

/// Depends on the installation alone: options, menus, profiles, labels and unpreprocessed text.
void check_pack_rules(const Pack& pack, Diagnostics& diagnostics);

/// Depends on the options in `Arrangement::options_read`.
void check_configuration_rules(const Arrangement& configuration, Diagnostics& diagnostics);

/// Returns the options that it read, sorted.
std::vector<Symbol> check_id_map_rules(const Pack& pack, const Settings& settings,
                                       Diagnostics& diagnostics);

/// A program whose stages all parse.
struct ProgramContext {
    /// A rule that needs the properties or other programs records a fact for the frame rules.
    const PackOutline& pack;
    const Program& program;
    const ParsedProgram& written;
    std::span<const StageTree> lowered;  ///< For its main patch.
    bool compiles;
};

/// A name as the author declares it.
struct DeclaredName {
    Symbol written;
    Location location;

    Place place(const SourceMap& sources) const {
        return sources.place(location, written.text().size());
    }
};

struct UniformFact : DeclaredName {
    Symbol name;  ///< After lowering.
    Symbol type;
    bool has_own_value;  ///< An initial value or a binding.
};

struct StorageBlockFact : DeclaredName {
    int binding;
    int bytes;  ///< 0 if that is the driver's choice.
};

/// A fault in what a program gives one buffer. It does harm only if something reads that buffer.
struct OutputFact {
    int buffer;
    Diagnostic diagnostic;
};

/// What the frame rules need to know about one program. It outlives the program's trees. The lists
/// hold only what code that can run uses.
struct ProgramFacts {
    StageDirectives directives;
    bool is_complete = false;  ///< The lists are filled in, which takes a program that parses.
    bool discards_output = false;
    Location unsupported_version;       ///< A `#version` line that is past the target's.
    std::vector<UniformFact> uniforms;  ///< Less the loader's own, where they have the right type.
    std::vector<UniformFact> samplers;  ///< And images.
    std::vector<StorageBlockFact> storage_blocks;
    /// For each sampler, the first place that may ask for a mip level above 0.
    std::vector<UniformFact> level_reads;
    std::vector<OutputFact> faulty_outputs;

    /// Of all that the frame rules read.
    Hash hash() const;
};

struct RuleMemory;

/// The rules on one program. Use one per thread; it may remember what it has seen.
class ProgramRules {
public:
    ProgramRules();
    ProgramRules(ProgramRules&&) noexcept;
    ProgramRules& operator=(ProgramRules&&) noexcept;
    ~ProgramRules();

    /// For each stage that is preprocessed anew, even if it does not parse or Iris does not compile
    /// it.
    void check_stage(const PackOutline& pack, const Program& program, const ParsedStage& stage,
                     Diagnostics& diagnostics);

    void check_program(const ProgramContext& context, ProgramFacts& facts,
                       Diagnostics& diagnostics);

private:
    std::unique_ptr<RuleMemory> memory_;
};

/// The programs of one dimension together.
struct FrameContext {
    const Arrangement& configuration;
    const ProgramSet& programs;
    /// In the order of `programs.programs`; null for one that lacks an include.
    std::span<const ProgramFacts* const> facts;

    const ProgramFacts* facts_of(const Program& program) const {
        return facts[&program - programs.programs.data()];
    }

    /// Calls `visit(program, facts)` for each program that has facts.
    template <typename Visit>
    void for_each_program(Visit visit) const {
        for (std::size_t i = 0; i < facts.size(); ++i) {
            if (facts[i] != nullptr) visit(programs.programs[i], *facts[i]);
        }
    }
};

/// Depends on the options in `Arrangement::options_read` and on the programs' facts.
void check_frame_rules(const FrameContext& frame, FrameDiagnostics& diagnostics);

}  // namespace shaderpack
