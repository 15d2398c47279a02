#pragma once

#include <vector>

#include "validator/request.h"

namespace shaderpack::lsp {

/// A pack as the editor has it at one moment, loaded for the first chosen target. It does not
/// change, so threads may share it.
struct Revision {
    /// Throws `Failure`.
    Revision(const PackFiles& files, const Request& chosen);

    /// The chosen profile.
    const Setup& setup() const { return plan.setups.front(); }
    /// "profile `high`" or "the default settings".
    std::string describe_settings() const;

    Request request;

    Pack pack;
    Plan plan;
};

}  // namespace shaderpack::lsp
