#pragma once

#include "renderer/profile/meter.h"

namespace shaderpack {

/// One option at one other value, with the rest as they are.
struct OptionTrial {
    enum class Outcome : std::uint8_t {
        Measured,
        NoEffect,  ///< On any program that the scene draws.
        DoesNotLoad,
    };

    const Option* option;
    std::string_view from;
    std::string_view to;
    Outcome outcome = Outcome::NoEffect;
    Timing change;  ///< 0 within the noise.
    PictureChange picture;
    std::string error;

    /// Time saved for the change in the picture. Below 0 it is time added.
    double worth() const;
};

struct OptionCosts {
    Timing frame;
    /// By `worth`: those that save time, those that add it, and then the rest.
    std::vector<OptionTrial> trials;
    /// The best trials of up to three options on the pack's menu, and what they come to when they
    /// are set together.
    std::vector<OptionTrial> advice;
    OptionTrial together{};
};

/// Tries each option at both ends of its list, and a step towards the cheaper. The meter must have
/// the pack loaded. Throws `LoadError` if it cannot be drawn as it is.
OptionCosts rank_options(Meter& meter, const std::shared_ptr<OpenPack>& pack,
                         std::span<const Option* const> options,
                         const std::function<void(std::size_t done, std::size_t all)>& progress);

}  // namespace shaderpack
