#pragma once

#include <string>
#include <vector>

#include "compiler/pack/pack.h"

/// `options --diff`.
namespace shaderpack {

/// One difference that players meet between two versions of a pack.
struct OptionChange {
    std::string name;  ///< Of an option or a profile.
    std::string kind;  ///< As docs/packaging.md lists them, such as "removed" or "default".
    std::vector<std::string> before;
    std::vector<std::string> after;
    std::string words;
};

/// Values that a player may have saved, and that the new version does not take as it did.
struct LostSetting {
    std::string option;
    std::vector<std::string> values;
    std::string effect;
};

struct OptionChanges {
    std::vector<OptionChange> options;
    std::vector<OptionChange> profiles;
    std::vector<LostSetting> lost;
    std::string remark;  ///< Set if the game would not look for the old settings at all.
};

/// With `saved`, only that player's settings count as lost; with null, any that the old menu
/// offered.
OptionChanges compare_options(const Pack& before, const Pack& after, const Settings* saved);

std::string changes_as_text(const OptionChanges& changes);
std::string changes_as_json(const OptionChanges& changes);

}  // namespace shaderpack
