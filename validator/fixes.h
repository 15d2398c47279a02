#pragma once

#include <map>

#include "validator/request.h"

namespace shaderpack {

/// Gives a fix that renames a declaration an edit for each use of the name, in every branch. It is
/// withdrawn if some stage has the new name already.
void complete_renaming(Fix& fix, const Pack& pack);

/// `files` after the fix, which must have been made for them.
PackFiles with_fix(PackFiles files, const Fix& fix);

/// Tries fixes on one version of a pack, under its defaults and every profile.
class FixTrial {
public:
    FixTrial(PackFiles files, Request request, CheckHooks hooks);

    /// Those of the pack as it is, with their fixes.
    const std::vector<Finding>& findings() const { return report_.findings; }
    /// Whether the pack would have an error after the fix that it does not have now.
    bool adds_error(const Fix& fix);

private:
    PackFiles files_;
    Request request_;
    CheckHooks hooks_;
    Report report_;
    std::map<Hash, bool> verdicts_;
};

}  // namespace shaderpack
