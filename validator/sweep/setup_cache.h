#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "compiler/selection.h"
#include "compiler/source/hash.h"

namespace shaderpack {

/// The programs of a plan under any settings, without reading its properties for each. Settings
/// whose properties give the same programs, patched alike, share one setup. Threads may share it.
class SetupCache {
public:
    explicit SetupCache(const Plan& plan);

    /// Only the setup's programs, and what lowering reads of its properties, hold for `settings`.
    const Setup& find(const Settings& settings);
    const Setup& find(const Configuration& configuration);
    /// Whether shaders.properties reads an option under any settings.
    bool may_read(Symbol option) const { return read_by_properties_.get(option); }

private:
    Hash key_of(const Settings& settings) const;

    const Plan& plan_;
    SymbolMap<bool> read_by_properties_;  ///< Under any settings.
    std::mutex mutex_;
    std::deque<Setup> setups_;
    std::map<Hash, const Setup*> by_settings_;
    std::map<Hash, const Setup*> by_effect_;
};

}  // namespace shaderpack
