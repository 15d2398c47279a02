#pragma once

#include <list>

#include "compiler/frame/steps.h"
#include "compiler/instrument/live_numbers.h"
#include "renderer/pipeline/driver_compiler.h"

namespace shaderpack {

/// A pack, with what has been parsed of it under any settings.
struct OpenPack {
    OpenPack(PackFiles files, Environment environment)
        : pack(std::move(files), std::move(environment), 0) {}

    Pack pack;
    Frontend frontend{true};  ///< `LiveNumbers` needs the conditions.
    /// With these, a load shares its programs out among as many more threads. That is quicker for
    /// one load, and takes more memory for many.
    std::vector<Frontend> helpers;
};

/// A program of the pack, patched for one use and linked on the driver.
struct LinkedProgram {
    const PlannedPass& pass;
    Patch patch;
    std::shared_ptr<const GlProgram> gl;
    std::string name;  ///< Of the pass; for a stand-in, that of the program that the pack lacks.
    std::vector<Binding> samplers;  ///< In the order of `gl`'s, as are the images.
    std::vector<Binding> images;
    bool is_stand_in = false;

    /// The file of its last stage; none for a stand-in.
    Place place() const {
        return is_stand_in ? Place() : Place{pass.program->stages.back().file->source->path()};
    }
};

/// One dimension of a pack under one set of settings: its frame plan, and its programs on the
/// driver. Everything here throws `LoadError` for a fault that would stop the game loading it.
class PackPrograms {
public:
    /// Links each program that runs for its main use, and for others when they are asked for.
    PackPrograms(DriverCompiler& compiler, std::shared_ptr<OpenPack> pack,
                 Configuration configuration, std::string_view folder,
                 std::span<const Symbol> live_options = {});
    ~PackPrograms();

    const Configuration& configuration() const { return configuration_; }
    const std::string& folder() const { return folder_; }
    const FramePlan& plan() const { return *plan_; }
    const std::vector<FrameStep>& steps() const { return steps_; }

    const LiveNumbers& live_numbers() const { return live_; }
    /// Takes other settings if they differ only in live numbers, and says whether it did.
    bool adjust(const Settings& settings);

    /// Puts every program to the driver in every way that the game patches it.
    void prove_all();

    /// How many frames it needs before a still picture is what a player would see.
    int frames_needed() const;

    /// A full-screen or compute program.
    const LinkedProgram& for_pass(const PlannedPass& pass);
    /// The pack's program, or a stand-in that draws as the plain game does.
    const LinkedProgram& for_draw(const step::Draw& step);
    /// `alphaTestRef`, for the result of `for_draw`.
    float alpha_reference(const Draw& draw, const LinkedProgram& linked) const;

    /// What the driver was given for it.
    std::vector<StageTree> lowered(const LinkedProgram& linked);
    /// With the checks that explain a fault. `growing` must be the same at every call.
    const InstrumentedProgram& instrumented(const LinkedProgram& linked, Instrumenting what,
                                            std::span<const Symbol> growing);
    /// Those that have been asked for so far.
    const std::list<LinkedProgram>& in_use() const { return linked_; }
    /// See `DriverCompiler::detector`. A stand-in has one only where it is drawn with.
    const Twin& detector(const LinkedProgram& linked);
    /// Another program for the same use, with its own bindings.
    LinkedProgram in_place_of(LinkedProgram linked, std::shared_ptr<const GlProgram> gl) const;
    DriverCompiler& compiler() const { return compiler_; }

    double seconds_spent() const { return seconds_; }

private:
    struct StandIn;

    Frontend& frontend_for(const Program& program) const;
    void read_programs();
    std::vector<std::vector<StageTree>> uses_ahead();
    void link_detectors_ahead();
    void make_plan();
    std::vector<StageTree> lower(const Program& program, const Patch& patch);
    std::shared_ptr<const GlProgram> link(const Program& program, const Patch& patch);
    const LinkedProgram& find_or_link(const PlannedPass& pass, const Patch& patch,
                                      std::string_view name);

    DriverCompiler& compiler_;
    std::shared_ptr<OpenPack> pack_;
    Configuration configuration_;
    std::string folder_;
    ProgramSet set_;
    LiveNumbers live_;
    std::vector<ParsedProgram> parsed_;  ///< In the order of `set_`. The plan points into them.
    /// In the same order, for each one's main use. Empty where that has a fault.
    std::vector<std::vector<StageTree>> lowered_;
    std::unique_ptr<FramePlan> plan_;
    std::vector<FrameStep> steps_;
    std::list<LinkedProgram> linked_;
    std::map<const LinkedProgram*, Twin> detectors_;
    std::map<std::pair<const LinkedProgram*, Instrumenting>,
             std::pair<SyntaxStore, InstrumentedProgram>>
        instrumented_;
    std::unique_ptr<StandIn> stand_in_;
    bool reads_last_frame_ = false;
    double seconds_ = 0;
};

/// Enough for temporal filters to fill in.
inline constexpr int frames_with_history = 8;

}  // namespace shaderpack
