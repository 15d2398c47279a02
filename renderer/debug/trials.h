#pragma once

#include "compiler/instrument/value_checks.h"
#include "renderer/pipeline/observer.h"
#include "renderer/scene/math.h"

namespace shaderpack {

/// What counts as going wrong, besides the usual. The shaders test these as bits.
enum class Suspicion : std::uint8_t {
    Usual,
    Strict,   ///< What every driver tolerates.
    Soaring,  ///< A large quotient of a divisor that is nearly zero.
};

/// Which faults to let through in one run of a twin. The others give a harmless value.
struct Trial {
    SiteId first_armed = 1;
    SiteId last_armed = 0;
    SiteId lowest_recorded = 0;
    Suspicion suspicion = Suspicion::Usual;
    /// Whose operands to record, for the site `lowest_recorded`. See `TrialTally::first_pixel`.
    std::uint32_t wanted_pixel = no_site_id;
};

/// What the invocations of a run report. It is laid out as in value_report.glsl.
struct TrialTally {
    glm::uvec2 size{0};
    std::uint32_t kept_channels = 0;
    std::uint32_t wanted_pixel = no_site_id;
    vec4 operands{0};
    std::uint32_t half_channels = 0;  ///< Those kept as 16-bit floats.
    std::uint32_t spoilt = 0;         ///< Invocations whose result was touched by a fault.
    std::uint32_t tolerated = 0;
    std::uint32_t spoilt_channels = 0;
    std::uint32_t total = 0;  ///< Equal for runs with equal results.
    std::uint32_t level = 0;  ///< The sum of all results, in 64ths of a stop of light. It wraps.
    SiteId lowest_site = no_site_id;  ///< Counted from `lowest_recorded`. It wraps too.
    /// Where `lowest_recorded` first went wrong: row by row from the top, and then the invocations
    /// that have no pixel.
    std::uint32_t first_pixel = no_site_id;
};

/// Runs programs that have value checks, and reads what they report.
class TrialBench {
public:
    /// Readies the tally for a run. `tally` then reads it.
    void reset(const PassRun& run, const Twin& twin, const Trial& trial = {});
    TrialTally tally() const;
    /// Both, around a rehearsal.
    TrialTally run(const PassRun& run, const Twin& twin, const Trial& trial = {});

    /// A bit for each pixel that the last run spoilt, row by row from the top.
    std::vector<std::uint32_t> marks() const;

    /// The target of one of the twin's outputs, or null.
    static const Texture* target_of(const PassRun& run, const Twin& twin, std::size_t output);

private:
    GlHandle buffer_;
    std::size_t words_ = 0;
};

/// Of its first target or image; nothing if it has neither.
inline ivec2 area_of(const PassRun& run) {
    return run.outputs.empty() ? ivec2(0) : ivec2(run.outputs.front()->size());
}

}  // namespace shaderpack
