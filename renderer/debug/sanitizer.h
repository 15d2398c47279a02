#pragma once

#include <set>

#include "renderer/debug/fault_search.h"
#include "renderer/gl/non_finite.h"
#include "renderer/session/session.h"

namespace shaderpack {

enum class Checks : std::uint8_t {
    Nothing,
    /// Undefined operations, reads and writes out of range, unset variables, NaNs and infinities.
    Values,
    /// Also what every driver tolerates, such as 0/0 going into a clamp, in passes that had none of
    /// it under `Values`.
    ValuesOfASetting,
    /// Reports nothing, but has the twins that `Values` will need linked together at the frame's
    /// end.
    Scouting,
    /// Reports nothing, but learns which values are always large. For a near and early state.
    UsualPrecision,
    /// Other values from the camera or a clock that have grown too large for a fraction.
    Precision,
    /// Each `discard` that a full-screen pass takes.
    Discards,
};

/// One in every `parts` of a frame's passes. With no parts it has none.
struct PassShare {
    unsigned part = 0;
    unsigned parts = 1;

    auto operator<=>(const PassShare&) const = default;
};

struct ValueFault {
    Diagnostic diagnostic;
    std::string pass;
    int frame = 0;              ///< Of those that the sanitizer has seen, from 1.
    std::size_t count = 0;      ///< Of invocations.
    ivec2 size{0};              ///< Of the pass's target.
    std::vector<ivec2> pixels;  ///< From its top left.
};

/// Finds the values that go wrong in a pass and reach what it writes, and the lines to blame. A
/// twin that is cheap to compile runs beside each pass. Only if that finds something is another
/// compiled to explain it.
class Sanitizer : public Observer {
public:
    explicit Sanitizer(RenderSession& session) : session_(session) {}

    /// What earlier frames tell it about later ones.
    struct Memory {
        int frames = 0;
        std::set<std::string> tolerant_passes;
        std::set<Place> usually_large;
        /// Whatever reads a NaN goes bad too, so from then on one with no cause is no news.
        bool has_found_non_finite = false;
    } memory;

    PassShare precision_share;  ///< Where precision is looked for.

    void look_for(Checks checks) { checks_ = checks; }

    /// A pass that has been explained is not looked at again until this is called.
    std::vector<ValueFault> take_faults();

    void begin_frame() override;
    void before(const PassRun& run) override;
    void after(const PassRun& run) override;
    void reach(std::string_view point) override;

private:
    bool checks_values() const {
        return checks_ == Checks::Values || checks_ == Checks::ValuesOfASetting;
    }
    bool judges_precision_of(const LinkedProgram& program) const;
    void link_twins(std::span<const LinkedProgram* const> programs, Instrumenting what);
    void examine(const PassRun& run, const Twin& detector, bool has_run);
    void explain(const PassRun& run, Instrumenting what, bool is_strict);
    bool is_wanted(const CheckSite& site, const Place& place, bool is_strict);
    void scan_outputs(const PassRun& run, const Twin& detector);
    void add(const PassRun& run, Diagnostic diagnostic, std::size_t count = 0,
             std::vector<ivec2> pixels = {});

    RenderSession& session_;
    Checks checks_ = Checks::Values;

    TrialBench bench_;
    NonFiniteSearch search_;
    std::vector<ValueFault> faults_;
    std::vector<const LinkedProgram*> scouted_;
    std::set<std::pair<std::string, const GlProgram*>> explained_;
};

}  // namespace shaderpack
