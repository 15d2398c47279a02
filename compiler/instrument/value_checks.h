#pragma once

#include "compiler/instrument/growth.h"

/// Rewrites a lowered program so that it reports the values that go wrong in it. How it does so is
/// in glsl/value_checks.glsl.
namespace shaderpack {

enum class Instrumenting : std::uint8_t {
    DetectInPlace,  ///< As the next, but it can draw the picture, and so sees hidden fragments.
    Detect,         ///< Only whether anything goes wrong, which is cheap to compile.
    Explain,        ///< Where, and with which operands.
    Precision,      ///< As `Explain`, for values that have grown too large for a fraction.
    Discards,       ///< As `Explain`, for each `discard`.
};

/// What can go wrong at a site.
enum class Hazard : std::uint8_t {
    Function,  ///< One of GLSL's own.
    Division,
    Quotient,  ///< Of integers, like the next.
    Remainder,
    Index,
    Fetch,
    Store,
    Unset,
    Sum,
    Phase,
    Conversion,
    Discard,
    Call,  ///< Nothing, but it tells the uses of a function apart.
};

/// A place in the lowered stages that were instrumented.
struct StageSite {
    std::size_t stage = 0;
    Site site;
};

struct CheckSite : StageSite {
    Hazard hazard;
    Symbol name;  ///< The function, array, texture or variable.
    Sources sources = 0;
};

/// What a running program calls a site: its position in the list, plus that of the call that led
/// to it times `caller_unit`. The first in the list stands for no call.
using SiteId = std::uint32_t;
inline constexpr SiteId caller_unit = 0x10000;
/// In place of a call, for `Hazard::Unset`.
inline constexpr SiteId first_unset_id = 0xFFFE0000;
inline constexpr SiteId no_site_id = 0xFFFFFFFF;

struct CheckedOutput : StageSite {
    std::string name;  ///< As the driver knows it. The site is its last assignment.
};

struct InstrumentedProgram {
    std::vector<StageTree> shaders;  ///< Two for each stage.
    std::vector<CheckSite> sites;
    std::vector<CheckedOutput> outputs;  ///< Each has four bits in a set of channels.
    bool writes_storage = false;
    bool marks_pixels = false;
};

/// The result's trees belong to `store`. `growing` lists the uniforms that `Precision` follows.
InstrumentedProgram add_value_checks(std::span<const StageTree> lowered, Instrumenting what,
                                     SyntaxStore& store, std::span<const Symbol> growing = {});

}  // namespace shaderpack
